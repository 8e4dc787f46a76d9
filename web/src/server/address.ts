export const SERVER = location.origin;
