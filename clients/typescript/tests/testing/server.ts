// A real server with some scripts, and one player who calls it over Connect.

import { Server as Process } from "../support/server.js";

/** Serves the scripts in the folder, which it removes when it stops. */
export async function serve(folder: string, ...flags: string[]) {
  const server = await new Process(["--no-quotas", ...flags], [folder], folder).start();
  const { url } = server;

  async function post(method: string, request: object, token?: string) {
    const response = await fetch(`${url}/tidelog.v1.${method}`, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(request),
    });
    const reply = await response.json();
    if (!response.ok) throw new Error(reply.message);
    return reply;
  }
  const signUp = async (name: string) => (await post("PlayerService/CreatePlayer", { name })).token;
  const own = await signUp("Ada");

  return {
    url,
    signUp,
    call: (method: string, request: object, token = own) =>
      post(`GameService/${method}`, request, token),
    stop: () => server.remove(),
  };
}

export type Server = Awaited<ReturnType<typeof serve>>;
