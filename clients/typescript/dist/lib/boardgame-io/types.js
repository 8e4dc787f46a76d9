// What is used of boardgame.io. These parts are the same in 0.49 and 0.50.
export {};
