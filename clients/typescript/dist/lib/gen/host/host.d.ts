declare const _default: (draw: any, log: any, tell: any, contract: any, longestLine: any) => ({ default: game }: {
    default: any;
}) => (part: any, json: any) => any;
export default _default;
