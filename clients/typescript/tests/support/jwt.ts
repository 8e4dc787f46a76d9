// An integrator's own sign-in.

import { createHmac } from "node:crypto";

const SECRET = "0123456789abcdef".repeat(4);
export const JWT_FLAGS = [
  "--jwt-secret",
  SECRET,
  "--jwt-issuer",
  "tests",
  "--jwt-audience",
  "tidelog",
];

const part = (json: object) => Buffer.from(JSON.stringify(json)).toString("base64url");

export function jwt(sub: string, exp = Math.floor(Date.now() / 1000) + 3600) {
  const claims = { iss: "tests", aud: "tidelog", sub, name: "Ada", exp };
  const signed = `${part({ alg: "HS256", typ: "JWT" })}.${part(claims)}`;
  return `${signed}.${createHmac("sha256", SECRET).update(signed).digest("base64url")}`;
}
