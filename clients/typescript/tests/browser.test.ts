// The one-page example, React and Svelte, in Chromium. CHROMIUM names one that is not on the PATH.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { after, before, test, type TestContext } from "node:test";
import { build } from "esbuild";
import { type Browser, chromium, type Page } from "playwright-core";
import { compile } from "svelte/compiler";
import { Proxy } from "./support/proxy.js";
import { ROOT, Server } from "./support/server.js";
import { PATIENT } from "./support/stage.js";

const EXAMPLE = readFileSync(join(ROOT, "examples/one-page/index.html"), "utf8");
let html = "";
const site = createServer((_, reply) => reply.setHeader("content-type", "text/html").end(html));
let origin: string;
let browser: Browser;

before(async () => {
  await once(site.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
});

after(async () => {
  await browser.close();
  site.close();
});

async function setUp(t: TestContext, scheme: "http" | "https" = "http") {
  const tls = scheme === "https" ? ["--tls-cert", "cert.pem", "--tls-key", "key.pem"] : [];
  const server = new Server(["--cors-origin", origin, ...tls]);
  const certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem";
  if (tls.length)
    execFileSync("openssl", certify.split(" "), { cwd: server.folder, stdio: "pipe" });
  const proxy = await new Proxy(server).start();
  const context = await browser.newContext({ ignoreHTTPSErrors: true });
  context.setDefaultTimeout(PATIENT.timeout);
  const errors: Error[] = [];
  context.on("weberror", (error) => errors.push(error.error()));
  t.after(async () => {
    await context.close();
    proxy.close();
    await server.remove();
    assert.deepEqual(errors, []);
  });
  await server.start();
  const open = async () => {
    const page = await context.newPage();
    await page.goto(origin);
    return page;
  };
  return { server, proxy, open, url: proxy.url.replace("http", scheme) };
}

test("the server gives out the committed module", async (t) => {
  const { url } = await setUp(t);
  const served = await (await fetch(`${url}/v1/client.js`)).text();
  const built = readFileSync(join(ROOT, "clients/typescript/dist/client.js"), "utf8");
  assert.equal(served === built, true, "build the server again");
});

test("the example has at most 40 lines", () => {
  assert.ok(EXAMPLE.trimEnd().split("\n").length <= 40);
});

for (const scheme of ["http", "https"] as const) {
  test(`the example plays through a reload and a kill, over ${scheme}`, PATIENT, async (t) => {
    const { server, open, url } = await setUp(t, scheme);
    html = EXAMPLE.replaceAll("http://127.0.0.1:50051", url);
    const black = await open();
    await black.getByText("Waiting for an opponent").waitFor();
    const white = await open();
    // The page redraws at any moment, so a button is found and clicked in one step.
    const click = (column: number) =>
      `(it => it && !it.disabled && !it.click())(document.querySelectorAll("button")[${column}])`;
    const drop = (page: Page) =>
      page.waitForFunction(click(page === black ? 0 : 1), undefined, { polling: 20 });
    const round = async (discs: number) => {
      await Promise.all([drop(black), drop(white)]);
      const shown = `document.querySelector("#board").textContent.match(/●|○/g).length == ${discs}`;
      for (const page of [black, white])
        await page.waitForFunction(shown, undefined, { polling: 20 });
    };
    await round(2);
    await black.reload();
    await round(4);
    await server.kill();
    await white.getByText("Reconnecting").waitFor();
    await server.start();
    await round(6);
    // Whoever began is to move, and has three in a column.
    await Promise.any([drop(black), drop(white)]);
    for (const page of [black, white]) await page.getByText(/You win|Guest.* wins/).waitFor();
    const board = await white.locator("#board").textContent();
    assert.equal(board!.match(/●|○/g)!.length, 7);
  });
}

const REACT = `
  import { createElement, StrictMode, useSyncExternalStore } from "react";
  import { createRoot } from "react-dom/client";
  function Table({ match }) {
    const game = useSyncExternalStore(match.subscribe, match.getSnapshot);
    const label = game.connected ? game.view.discs + " discs" : "offline";
    return createElement("button", { onClick: () => match.move(4) }, label);
  }
  const show = (match, target) =>
    createRoot(target).render(createElement(StrictMode, null, createElement(Table, { match })));`;

const TABLE = `
  <script>let { match } = $props();</script>
  <button onclick={() => match.move(4)}>
    {$match.connected ? $match.view.discs + " discs" : "offline"}
  </button>`;
const SVELTE = `
  import { mount } from "svelte";
  ${compile(TABLE, { name: "Table" }).js.code}
  const show = (match, target) => mount(Table, { target, props: { match } });`;

for (const [framework, source] of Object.entries({ React: REACT, Svelte: SVELTE })) {
  test(`a match is a store for ${framework} as it is`, PATIENT, async (t) => {
    const { proxy, open, url } = await setUp(t);
    const contents = `${source}
      import { connect } from "tidelog";
      const client = await connect("${url}", { name: "Ada", timeoutSeconds: 300 });
      show(await client.create("connect-four", { seats: ["me", "me"] }), document.body.firstChild);`;
    const stdin = { contents, resolveDir: join(ROOT, "clients/typescript") };
    const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
    const script = `data:text/javascript;base64,${Buffer.from(outputFiles[0]!.contents).toString("base64")}`;
    html = `<!doctype html><body><div></div><script type="module" src="${script}"></script>`;

    const page = await open();
    await page.getByText("0 discs").click();
    await page.getByText("1 discs").waitFor();
    proxy.isDown = true;
    proxy.cut();
    await page.getByText("offline").click();
    proxy.isDown = false;
    await page.getByText("2 discs").waitFor();
    assert.equal(await page.evaluate("localStorage.length"), 1);
  });
}
