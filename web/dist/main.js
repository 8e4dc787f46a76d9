var no=globalThis,Ko=e=>e,lt=no.trustedTypes,Jo=lt?lt.createPolicy("lit-html",{createHTML:e=>e}):void 0,so="$lit$",J=`lit$${Math.random().toFixed(9).slice(2)}$`,ro="?"+J,yr=`<${ro}>`,ve=document,je=()=>ve.createComment(""),Ve=e=>e===null||typeof e!="object"&&typeof e!="function",io=Array.isArray,on=e=>io(e)||typeof e?.[Symbol.iterator]=="function",oo=`[ 	
\f\r]`,ze=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,Zo=/-->/g,Qo=/>/g,be=RegExp(`>|${oo}(?:([^\\s"'>=/]+)(${oo}*=${oo}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Xo=/'/g,en=/"/g,nn=/^(?:script|style|textarea|title)$/i,ao=e=>(t,...o)=>({_$litType$:e,strings:t,values:o}),l=ao(1),E=ao(2),Ma=ao(3),Z=Symbol.for("lit-noChange"),S=Symbol.for("lit-nothing"),tn=new WeakMap,ye=ve.createTreeWalker(ve,129);function sn(e,t){if(!io(e)||!e.hasOwnProperty("raw"))throw Error("invalid template strings array");return Jo!==void 0?Jo.createHTML(t):t}var rn=(e,t)=>{let o=e.length-1,n=[],s,r=t===2?"<svg>":t===3?"<math>":"",i=ze;for(let a=0;a<o;a++){let c=e[a],p,d,m=-1,u=0;for(;u<c.length&&(i.lastIndex=u,d=i.exec(c),d!==null);)u=i.lastIndex,i===ze?d[1]==="!--"?i=Zo:d[1]!==void 0?i=Qo:d[2]!==void 0?(nn.test(d[2])&&(s=RegExp("</"+d[2],"g")),i=be):d[3]!==void 0&&(i=be):i===be?d[0]===">"?(i=s??ze,m=-1):d[1]===void 0?m=-2:(m=i.lastIndex-d[2].length,p=d[1],i=d[3]===void 0?be:d[3]==='"'?en:Xo):i===en||i===Xo?i=be:i===Zo||i===Qo?i=ze:(i=be,s=void 0);let h=i===be&&e[a+1].startsWith("/>")?" ":"";r+=i===ze?c+yr:m>=0?(n.push(p),c.slice(0,m)+so+c.slice(m)+J+h):c+J+(m===-2?a:h)}return[sn(e,r+(e[o]||"<?>")+(t===2?"</svg>":t===3?"</math>":"")),n]},qe=class e{constructor({strings:t,_$litType$:o},n){let s;this.parts=[];let r=0,i=0,a=t.length-1,c=this.parts,[p,d]=rn(t,o);if(this.el=e.createElement(p,n),ye.currentNode=this.el.content,o===2||o===3){let m=this.el.content.firstChild;m.replaceWith(...m.childNodes)}for(;(s=ye.nextNode())!==null&&c.length<a;){if(s.nodeType===1){if(s.hasAttributes())for(let m of s.getAttributeNames())if(m.endsWith(so)){let u=d[i++],h=s.getAttribute(m).split(J),f=/([.?@])?(.*)/.exec(u);c.push({type:1,index:r,name:f[2],strings:h,ctor:f[1]==="."?mt:f[1]==="?"?pt:f[1]==="@"?dt:we}),s.removeAttribute(m)}else m.startsWith(J)&&(c.push({type:6,index:r}),s.removeAttribute(m));if(nn.test(s.tagName)){let m=s.textContent.split(J),u=m.length-1;if(u>0){s.textContent=lt?lt.emptyScript:"";for(let h=0;h<u;h++)s.append(m[h],je()),ye.nextNode(),c.push({type:2,index:++r});s.append(m[u],je())}}}else if(s.nodeType===8)if(s.data===ro)c.push({type:2,index:r});else{let m=-1;for(;(m=s.data.indexOf(J,m+1))!==-1;)c.push({type:7,index:r}),m+=J.length-1}r++}}static createElement(t,o){let n=ve.createElement("template");return n.innerHTML=t,n}};function $e(e,t,o=e,n){if(t===Z)return t;let s=n!==void 0?o._$Co?.[n]:o._$Cl,r=Ve(t)?void 0:t._$litDirective$;return s?.constructor!==r&&(s?._$AO?.(!1),r===void 0?s=void 0:(s=new r(e),s._$AT(e,o,n)),n!==void 0?(o._$Co??=[])[n]=s:o._$Cl=s),s!==void 0&&(t=$e(e,s._$AS(e,t.values),s,n)),t}var ct=class{constructor(t,o){this._$AV=[],this._$AN=void 0,this._$AD=t,this._$AM=o}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(t){let{el:{content:o},parts:n}=this._$AD,s=(t?.creationScope??ve).importNode(o,!0);ye.currentNode=s;let r=ye.nextNode(),i=0,a=0,c=n[0];for(;c!==void 0;){if(i===c.index){let p;c.type===2?p=new Pe(r,r.nextSibling,this,t):c.type===1?p=new c.ctor(r,c.name,c.strings,this,t):c.type===6&&(p=new ut(r,this,t)),this._$AV.push(p),c=n[++a]}i!==c?.index&&(r=ye.nextNode(),i++)}return ye.currentNode=ve,s}p(t){let o=0;for(let n of this._$AV)n!==void 0&&(n.strings!==void 0?(n._$AI(t,n,o),o+=n.strings.length-2):n._$AI(t[o])),o++}},Pe=class e{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(t,o,n,s){this.type=2,this._$AH=S,this._$AN=void 0,this._$AA=t,this._$AB=o,this._$AM=n,this.options=s,this._$Cv=s?.isConnected??!0}get parentNode(){let t=this._$AA.parentNode,o=this._$AM;return o!==void 0&&t?.nodeType===11&&(t=o.parentNode),t}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(t,o=this){t=$e(this,t,o),Ve(t)?t===S||t==null||t===""?(this._$AH!==S&&this._$AR(),this._$AH=S):t!==this._$AH&&t!==Z&&this._(t):t._$litType$!==void 0?this.$(t):t.nodeType!==void 0?this.T(t):on(t)?this.k(t):this._(t)}O(t){return this._$AA.parentNode.insertBefore(t,this._$AB)}T(t){this._$AH!==t&&(this._$AR(),this._$AH=this.O(t))}_(t){this._$AH!==S&&Ve(this._$AH)?this._$AA.nextSibling.data=t:this.T(ve.createTextNode(t)),this._$AH=t}$(t){let{values:o,_$litType$:n}=t,s=typeof n=="number"?this._$AC(t):(n.el===void 0&&(n.el=qe.createElement(sn(n.h,n.h[0]),this.options)),n);if(this._$AH?._$AD===s)this._$AH.p(o);else{let r=new ct(s,this),i=r.u(this.options);r.p(o),this.T(i),this._$AH=r}}_$AC(t){let o=tn.get(t.strings);return o===void 0&&tn.set(t.strings,o=new qe(t)),o}k(t){io(this._$AH)||(this._$AH=[],this._$AR());let o=this._$AH,n,s=0;for(let r of t)s===o.length?o.push(n=new e(this.O(je()),this.O(je()),this,this.options)):n=o[s],n._$AI(r),s++;s<o.length&&(this._$AR(n&&n._$AB.nextSibling,s),o.length=s)}_$AR(t=this._$AA.nextSibling,o){for(this._$AP?.(!1,!0,o);t!==this._$AB;){let n=Ko(t).nextSibling;Ko(t).remove(),t=n}}setConnected(t){this._$AM===void 0&&(this._$Cv=t,this._$AP?.(t))}},we=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(t,o,n,s,r){this.type=1,this._$AH=S,this._$AN=void 0,this.element=t,this.name=o,this._$AM=s,this.options=r,n.length>2||n[0]!==""||n[1]!==""?(this._$AH=Array(n.length-1).fill(new String),this.strings=n):this._$AH=S}_$AI(t,o=this,n,s){let r=this.strings,i=!1;if(r===void 0)t=$e(this,t,o,0),i=!Ve(t)||t!==this._$AH&&t!==Z,i&&(this._$AH=t);else{let a=t,c,p;for(t=r[0],c=0;c<r.length-1;c++)p=$e(this,a[n+c],o,c),p===Z&&(p=this._$AH[c]),i||=!Ve(p)||p!==this._$AH[c],p===S?t=S:t!==S&&(t+=(p??"")+r[c+1]),this._$AH[c]=p}i&&!s&&this.j(t)}j(t){t===S?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,t??"")}},mt=class extends we{constructor(){super(...arguments),this.type=3}j(t){this.element[this.name]=t===S?void 0:t}},pt=class extends we{constructor(){super(...arguments),this.type=4}j(t){this.element.toggleAttribute(this.name,!!t&&t!==S)}},dt=class extends we{constructor(t,o,n,s,r){super(t,o,n,s,r),this.type=5}_$AI(t,o=this){if((t=$e(this,t,o,0)??S)===Z)return;let n=this._$AH,s=t===S&&n!==S||t.capture!==n.capture||t.once!==n.once||t.passive!==n.passive,r=t!==S&&(n===S||s);s&&this.element.removeEventListener(this.name,this,n),r&&this.element.addEventListener(this.name,this,t),this._$AH=t}handleEvent(t){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,t):this._$AH.handleEvent(t)}},ut=class{constructor(t,o,n){this.element=t,this.type=6,this._$AN=void 0,this._$AM=o,this.options=n}get _$AU(){return this._$AM._$AU}_$AI(t){$e(this,t)}},an={M:so,P:J,A:ro,C:1,L:rn,R:ct,D:on,V:$e,I:Pe,H:we,N:pt,U:dt,B:mt,F:ut},vr=no.litHtmlPolyfillSupport;vr?.(qe,Pe),(no.litHtmlVersions??=[]).push("3.3.3");var ln=(e,t,o)=>{let n=o?.renderBefore??t,s=n._$litPart$;if(s===void 0){let r=o?.renderBefore??null;n._$litPart$=s=new Pe(t.insertBefore(je(),r),r,void 0,o??{})}return s._$AI(e),s};import{Refused as Ar}from"./v1/client.js";import{Client as $r,Refused as wr}from"./v1/client.js";var g=new $r(new URL(".",location.href).href,{profile:"page"}),R=()=>g.player;function cn(){return new Promise(e=>g.subscribe(({player:t})=>t&&e()))}addEventListener("storage",({key:e})=>{e?.startsWith("tidelog ")&&(R()?location.reload():g.signIn())});g.subscribe(({error:e})=>{e instanceof wr&&e.reason==="INVALID_TOKEN"&&location.reload()});var ft={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},Ee=e=>(...t)=>({_$litDirective$:e,values:t}),ie=class{constructor(t){}get _$AU(){return this._$AM._$AU}_$AT(t,o,n){this._$Ct=t,this._$AM=o,this._$Ci=n}_$AS(t,o){return this.update(t,o)}update(t,o){return this.render(...o)}};var{I:xr}=an,mn=e=>e;var pn=()=>document.createComment(""),Oe=(e,t,o)=>{let n=e._$AA.parentNode,s=t===void 0?e._$AB:t._$AA;if(o===void 0){let r=n.insertBefore(pn(),s),i=n.insertBefore(pn(),s);o=new xr(r,i,e,e.options)}else{let r=o._$AB.nextSibling,i=o._$AM,a=i!==e;if(a){let c;o._$AQ?.(e),o._$AM=e,o._$AP!==void 0&&(c=e._$AU)!==i._$AU&&o._$AP(c)}if(r!==s||a){let c=o._$AA;for(;c!==r;){let p=mn(c).nextSibling;mn(n).insertBefore(c,s),c=p}}}return o},ae=(e,t,o=e)=>(e._$AI(t,o),e),kr={},ht=(e,t=kr)=>e._$AH=t,dn=e=>e._$AH,gt=e=>{e._$AR(),e._$AA.remove()};var un=Ee(class extends ie{constructor(){super(...arguments),this.key=S}render(e,t){return this.key=e,t}update(e,[t,o]){return t!==this.key&&(ht(e),this.key=t),o}});import{Refused as Tr}from"./v1/client.js";var Sr={STALE_SEQUENCE:"The game moved on before your move arrived. Choose again.",GAME_NOT_FOUND:"There is no such game. Check the link or the code.",TOURNAMENT_NOT_FOUND:"There is no such tournament, or it is private. Check the link."},fn={reason:"",words:""},hn=()=>({body:""}),bt=fn;function H(e){hn=e,v()}function v(){let{heading:e,news:t,whileOffline:o="",body:n}=hn(),{player:s,error:r}=g.getSnapshot();document.title=[r?"Offline":t,e,"tidelog"].filter(Boolean).join(" \xB7 ");let i=r?`No connection. Trying again\u2026 ${o}`:"",a=()=>C();ln(l`<header>
        <a class="logo" href="./"><img src="logo.svg" alt="Lobby" /><span>tidelog</span></a>
        <h1>${e}</h1>
        ${e&&l`<a class="account" href="?account">${s?.name??"Sign in"}</a>`}
      </header>
      <main>${n}</main>
      <footer>
        <p id="offline" role="status" .textContent=${i}></p>
        <p
          id="problem"
          role="alert"
          data-reason=${bt.reason}
          .textContent=${bt.words}
          @click=${a}
        ></p>
      </footer>`,document.body)}function C(e){e instanceof Tr?bt={reason:e.reason,words:Sr[e.reason]??e.message}:bt=e instanceof Error?{reason:"",words:e.message}:fn,v()}async function V(e){C();try{return await e(),v(),!0}catch(t){return C(t),!1}}function B(e){return async t=>{t.preventDefault();let o=t.target;if(o.ariaBusy)return;let n=new FormData(o,t.submitter);o.ariaBusy="true",await V(()=>e(s=>n.get(s)??"")),o.ariaBusy=null}}var x=(e,t,o="")=>l`<button type="button" class=${o} @click=${()=>V(t)}>${e}</button>`,G=()=>l`<label>
    Your name
    <input name="name" required maxlength="64" autocomplete="nickname" value=${R()?.name??""} />
  </label>`,Le=(e,t="")=>l`<label>
    ${e}
    <input
      name="code"
      required
      autocomplete="off"
      autocapitalize="characters"
      spellcheck="false"
      value=${t}
    />
  </label>`;function Ne(e,t,o,n){let s=i=>{n?.(i.target.value),v()},r=([i,a])=>l`<option value=${i} .selected=${i===o}>${a}</option>`;return un(String(Object.keys(t)),l`<select name=${e} aria-label=${e} @change=${s}>
      ${Object.entries(t).map(r)}
    </select>`)}var gn="";function We(e,t,o=""){return x(gn===t?"Copied":e,async()=>{try{await navigator.clipboard.writeText(t),gn=t}catch{prompt("Copy this:",t)}},o)}function bn(){let e={x:0,y:0},t=o=>{let n=o.detail>1&&Math.hypot(o.x-e.x,o.y-e.y)<10;e=o;let s=o.target;!n||!s.closest("button, [role=button], .picture")||s.closest(".repeats")||(o.preventDefault(),o.stopPropagation())};addEventListener("click",t,{capture:!0})}var Rr=new Intl.DateTimeFormat(void 0,{month:"short",day:"numeric",hour:"numeric",minute:"2-digit"}),Ie=new Intl.NumberFormat("en",{signDisplay:"exceptZero",minimumFractionDigits:1,maximumFractionDigits:1}),yn=({seconds:e,nanos:t})=>Number(e)+t/1e9,Q=e=>Rr.format(e instanceof Date?e:1e3*yn(e)),xe=e=>`${Math.round(e*100)}%`,I=(e,t)=>`${e} ${t}${e===1?"":"s"}`;function _e(e){let t=yn(e),o=Object.entries({day:86400,hour:3600,minute:60}),[n,s]=o.find(([,r])=>t&&t%r===0)??["second",1];return I(t/s,n)}var vn="Without another device that is signed in, you cannot get your games back.",$n=new Map,Ye,lo=!1;async function wn(){await Promise.all(R()?.blockedPlayerIds.map(Pr)??[]),H(Er)}async function Pr(e){try{$n.set(e,(await g.players.getPlayer({playerId:e})).player.name)}catch(t){if(!(t instanceof Ar&&t.reason==="PLAYER_NOT_FOUND"))throw t}}function Er(){let e=R();return{heading:e?"Your account":"Sign in",body:l`<article class="narrow">
      <form class="card row" @submit=${B(t=>g.signIn(t("name")))}>
        ${G()} <button class="primary">${e?"Rename":"Sign up"}</button>
      </form>
      ${e&&Or()} ${Lr()} ${e&&Nr(e)}
    </article>`}}function Or(){let e=async()=>{[Ye,lo]=[await g.createSignInCode(),!1]},t=async()=>{await g.signOut({otherDevices:!0}),[Ye,lo]=[void 0,!0]},o=async()=>{confirm(`Sign out? ${vn}`)&&(await g.signOut(),location.search="")};return l`<section class="card stack">
    <h2>Your devices</h2>
    <p>To play on another device too, open this page there, press Sign in, and enter a code.</p>
    <div role="status">
      ${Ye&&l`<p class="code">${Ye.code}</p>
          <small>It works once, until ${Q(Ye.expires)}. Give it to nobody else.</small>`}
      ${lo?"Your other devices are signed out.":""}
    </div>
    <div class="controls wraps">
      ${x("Make a code",e,"primary")}
      ${x("Sign out other devices",t)} ${x("Sign out",o)}
    </div>
  </section>`}function Lr(){return l`<section class="card stack">
    <h2>Do you play on another device?</h2>
    <p>Press your name there, make a code, and enter it here.</p>
    <form class="row" @submit=${B(async t=>{R()&&!confirm(`This signs ${R().name} out here. ${vn}`)||(await g.signInWithCode(t("code")),location.search="")})}>
      ${Le("Sign-in code")} <button>Sign in</button>
    </form>
  </section>`}function Nr({blockedPlayerIds:e}){if(!e.length)return"";let t=o=>l`<div class="controls">
      <h3>${$n.get(o)||"Unnamed"}</h3>
      ${x("Unblock",()=>g.unblock(o))}
    </div>`;return l`<section class="card stack" aria-label="Blocked players">
    <h2>Blocked players</h2>
    ${e.map(t)}
  </section>`}import{BattleshipRules_Variant as ui}from"./v1/client.js";import{BattleshipRules_Naming as Fr,BattleshipState_Phase as Cn}from"./v1/client.js";import{BattleshipRules_Variant as Mr}from"./v1/client.js";var co=0,xn=e=>e.sequence<co&&!e.over,le=(e,t)=>kn(e,o=>e.match.move(t,o)),yt=(e,t)=>kn(e,o=>e.match.moveText(t,o));async function kn(e,t){let{match:o,game:n,mySeat:s,myTurn:r}=e;if(!r)return!1;co=1/0;let i=await V(()=>t({seat:s,seen:n.sequence}));return co=i?o.getSnapshot().sequence:0,v(),i}var F=(e,t)=>e.row===t?.row&&e.column===t.column,O=(e,t)=>e.some(o=>F(t,o)),N=e=>Array.from({length:e},(t,o)=>o);import*as vt from"./v1/client.js";var Ke=({lesson:e})=>l`<ul class="legend" aria-label="Legend">
    <li><i class="key miss"></i> Miss</li>
    <li><i class="key hit"></i> Hit</li>
    <li><i class="key sunk"></i> Sunk</li>
    <li><i class="key latest"></i> Last shot</li>
    ${e?.odds.length?l`<li><i class="key" data-odds="%"></i> Chance of a hit</li>`:""}
    ${e?.better?l`<li><i class="key better"></i> Better</li>`:""}
  </ul>`;function Tn({settings:e}){let{variant:t,naming:o}=e.rules.value,n=t===vt.BattleshipRules_Variant.SALVO?"Each turn you fire one shot for each of your ships afloat, so a lost ship costs a shot.":"Take turns to fire one shot.",s=o===vt.BattleshipRules_Naming.ON_HIT?"when it is hit":"when it sinks";return l`<p><b>Sink the other fleet before yours is sunk.</b></p>
    <p>First hide your ships, across or down. They may touch, but not overlap.</p>
    <p>${n} A ship sinks when all its cells are hit. You learn its name ${s}.</p>
    <p>The number by each name counts that player’s hits.</p>
    <p>With a keyboard: Tab to the grid, move with the arrows, and press Enter.</p>`}var $t=Ee(class extends ie{constructor(e){if(super(e),e.type!==ft.ATTRIBUTE||e.name!=="class"||e.strings?.length>2)throw Error("`classMap()` can only be used in the `class` attribute and must be the only part in the attribute.")}render(e){return" "+Object.keys(e).filter(t=>e[t]).join(" ")+" "}update(e,[t]){if(this.st===void 0){this.st=new Set,e.strings!==void 0&&(this.nt=new Set(e.strings.join(" ").split(/\s/).filter(n=>n!=="")));for(let n in t)t[n]&&!this.nt?.has(n)&&this.st.add(n);return this.render(t)}let o=e.element.classList;for(let n of this.st)n in t||(o.remove(n),this.st.delete(n));for(let n in t){let s=!!t[n];s===this.st.has(n)||this.nt?.has(n)||(s?(o.add(n),this.st.add(n)):(o.remove(n),this.st.delete(n)))}return Z}});import{Shot_Outcome as Cr}from"./v1/client.js";import{GameKind as Ir}from"./v1/client.js";var Ce={casual:"Casual bot",strong:"Strong bot",expert:"Expert bot",random:"Random bot"},mo=[..."\u25CF\u25B2\u25A0\u25C6"],po=({kind:e},t)=>e===Ir.CUSTOM?String(t):mo[t],ke=e=>`seat${e%8}`,X=(e,t)=>l`<i class="badge ${ke(t)}" aria-hidden="true">${po(e,t)}</i>`,wt=({myTurn:e,seat:t=-1,seatsThatMayMove:o})=>e||o.includes(t),D=({seats:e,imported:t})=>!t&&e.some(({occupant:o})=>o.case==="invitedPlayerId"&&o.value===R()?.id),uo=e=>e.seats.some(t=>!t.occupant.case);function xt({seats:e},t){let{name:o,occupant:n}=e[t];return n.case==="bot"?o.replace(/ \(seat \d+\)$/,""):o||(n.case?"Unnamed":"Open seat")}function fo(e,t){let o=e.seats.map(({name:n},s)=>n&&xt(e,s).normalize("NFKC").trim());return o.some((n,s)=>n&&s!==t&&n===o[t])}var T=(e,t)=>xt(e,t)+(fo(e,t)?` (seat ${t})`:""),Me=(e,t)=>new Intl.ListFormat("en").format(t.map(o=>T(e,o)));var _r={ArrowUp:[-1,0],ArrowDown:[1,0],ArrowLeft:[0,-1],ArrowRight:[0,1]};function kt(e){let t=e.currentTarget,o=e.target,n=_r[e.key];if(e.altKey||e.metaKey||!(n||["Enter"," "].includes(e.key)))return;if(e.preventDefault(),!n){e.repeat||o.dispatchEvent(new MouseEvent("click"));return}let[s=0,r=0]=o.dataset.cell.split(",").map((c,p)=>+c+n[p]),i=c=>t.querySelector(`[data-cell="${s},${c}"]`),a=i(r)??i(r-1);a&&(t.querySelector('[tabindex="0"]').tabIndex=-1,a.tabIndex=0,a.focus())}import*as Je from"./v1/client.js";var{HORIZONTAL:ce,VERTICAL:Tt}=Je.Ship_Orientation,Sn=e=>({...e,rules:e.game.settings.rules.value,state:e.game.state.value}),Rn=({rules:e},t)=>e.fleet.find(o=>o.name===t).length,An=({row:e,column:t},o,n)=>o===Tt?{row:e+n,column:t}:{row:e,column:t+n},me=(e,{name:t,bow:o,orientation:n})=>N(Rn(e,t)).map(s=>An(o,n,s));function Pn(e,t){let o=e.state.sides[t].fleet?.ships??[];if(o.length&&(t===e.mySeat||!e.playing))return o;let{shots:n}=e.state.sides[1-t],s=[];for(let[r,{outcome:i,ship:a,target:c}]of n.entries()){if(i!==Je.Shot_Outcome.SUNK)continue;let p=s.flatMap(f=>me(e,f)),d=n.slice(0,r+1).filter(f=>f.outcome!==Je.Shot_Outcome.MISS&&["",a].includes(f.ship)),m=f=>d.some($=>F(f,$.target))&&!O(p,f),u=Rn(e,a),h=(u>1?[ce,Tt]:[ce]).flatMap(f=>N(u).map($=>({name:a,orientation:f,bow:An(c,f,-$)}))).filter(f=>me(e,f).every(m));h.length===1&&s.push(...h)}return s}function ho(e){let t=e?.kind.case==="battleship"?e.kind.value.action:void 0;return t?.case==="fire"?t.value.targets:[]}function En({steps:e},t){let n=e.findLast(({event:s})=>s.seat===t&&s.kind.case==="battleship")?.event.kind.value?.kind;return n?.case==="shotsFired"?n.value.shots.map(s=>s.target):[]}var On=e=>String.fromCharCode(65+e);function q(e,t,o){let{fleet:n,afloat:s}=e.state.sides[t],{shots:r}=e.state.sides[1-t],i=y=>!!n&&!s.includes(y),a=o?.ships??Pn(e,t),c=a.map(y=>({name:y.name,cells:me(e,y)})),p=En(e,1-t),d=e.lesson?.seat===1-t?e.lesson:void 0,m=d?.odds.map(({move:y,value:P})=>({target:ho(y)[0],value:P}))??[],u=N(e.rules.boardSize),h=y=>{let P=r.find(({target:K})=>F(y,K)),b=c.find(({cells:K})=>O(K,y))?.name??P?.ship??"",w=P?b&&i(b)?"sunk":Cr[P.outcome]:"",L=m.find(({target:K})=>F(y,K))?.value,j=O(ho(d?.better),y)?"better":"",Y=[On(y.row)+(y.column+1),w.toLowerCase(),b];Y.push(L===void 0?"":`${xe(L)} to hit`,j);let se=P||b?void 0:o?.onClick,ge=!P&&O(o?.aimed??[],y);return l`<button
      class="${w.toLowerCase()} ${O(p,y)?"latest":""} ${j}"
      .style="grid-area: ${y.row+2} / ${y.column+2}; --heat: ${(L??0)/(m[0]?.value||1)}"
      data-odds=${L===void 0||P?S:Math.round(L*100)}
      title=${Y.filter(Boolean).join(" ")}
      data-cell="${y.row},${y.column}"
      data-mark=${P?.ship&&w==="HIT"?P.ship.slice(0,2):S}
      tabindex=${y.row||y.column?-1:0}
      aria-pressed=${ge||S}
      aria-disabled=${!se}
      @click=${()=>se?.(y)}
      @pointerenter=${()=>o?.onPoint?.(y)}
      @focus=${()=>o?.onPoint?.(y)}
    ></button>`},f=(y,P=!1)=>{let b=me(e,y),w=b.filter(({row:K,column:to})=>K in u&&to in u),[L,j]=[w[0],w.at(-1)],Y=`${L.row+2} / ${L.column+2} / ${j.row+3} / ${j.column+3}`,se=w.length<b.length,ge={ship:!P,wreck:i(y.name),preview:P,cut:se};return l`<div class=${$t(ge)} .style="grid-area: ${Y}"></div>`},$=t===e.mySeat,A=$?"Your fleet":`${T(e.game,t)}\u2019s fleet`;return l`<section class="waters ${$?"mine":"theirs"}">
    ${o?.controls??l`<h3>${A}</h3>`}
    <div
      class="grid ${e.pending?"pending":""}"
      .style="--size: ${u.length}"
      role="group"
      aria-label=${A}
      @keydown=${kt}
      @pointerleave=${()=>o?.onPoint?.()}
    >
      ${u.map(y=>l`<small .style="grid-area: 1 / ${y+2}">${y+1}</small>`)}
      ${u.map(y=>l`<small .style="grid-area: ${y+2} / 1">${On(y)}</small>`)}
      ${u.map(y=>u.map(P=>h({row:y,column:P})))}
      ${a.map(y=>f(y))} ${o?.preview&&f(o.preview,!0)}
    </div>
    <p class="fleet">
      ${e.rules.fleet.map(({name:y,length:P})=>l`<small class=${i(y)?"gone":""}>${y} ${P}</small>`)}
    </p>
  </section>`}var St={targets:[],turn:""};function Ln(e){let{shots:t,shotsPerTurn:o,afloat:n}=e.state.sides[e.mySeat],s=e.rules.variant===Mr.SALVO,r=`${e.mySeat} ${t.length}`,i=e.playing&&St.turn===r?St.targets:[],a=f=>St={targets:f,turn:r},c=()=>{let f={case:"fire",value:{targets:St.targets}};return le(e,{kind:{case:"battleship",value:{action:f}}})},p=f=>(a([f]),c()),d=f=>{O(i,f)?a(i.filter($=>!F($,f))):i.length<o&&a([...i,f]),v()},m=l`<div class="controls">
    <h3>${i.length} of ${I(o,"target")} chosen</h3>
    <button class="primary" ?disabled=${!e.myTurn||i.length<o} @click=${c}>
      Fire
    </button>
  </div>`,u=q(e,1-e.mySeat,{controls:s&&e.playing?m:void 0,aimed:s||e.pending?i:[],onClick:e.myTurn?s?d:p:void 0}),h=`You have ${I(n.length,"ship")} afloat, so ${I(o,"shot")} a turn.`;return{prompt:s?`${h} ${e.myTurn?i.length<o?"Choose targets.":"Press Fire.":""}`:e.myTurn?"Choose a cell to fire at.":"Their shot will show on your fleet.",main:u,side:l`${q(e,e.mySeat)} ${Ke(e)}`}}var Ze=ce,Qe,go=({game:e,mySeat:t})=>`fleet ${e.id} ${t}`,Br=e=>JSON.parse(localStorage.getItem(go(e))??"[]");addEventListener("storage",()=>v());var In=e=>localStorage.removeItem(go(e));function Nn(e,t){localStorage.setItem(go(e),JSON.stringify(t)),C()}function Gr(e,t,o){let n=me(e,o);if(n.some(({row:i,column:a})=>Math.max(i,a)>=e.rules.boardSize))return"run off the grid";let r=t.find(i=>me(e,i).some(a=>O(n,a)));return r&&`cross the ${r.name}`}function _n(e){let t=!!e.state.sides[e.mySeat].fleet,o=Br(e),n=e.myTurn?e.rules.fleet[o.length]:void 0,s=u=>({name:n.name,bow:u,orientation:Ze}),r=u=>{let h=Gr(e,o,s(u));if(h)return C(new Error(`The ${n.name} would ${h} there.`));F(u,Qe)&&(Qe=void 0),Nn(e,[...o,s(u)])},i=()=>le(e,{kind:{case:"battleship",value:{action:{case:"placeFleet",value:{ships:o,fillRandomly:!0}}}}}),a=u=>{Qe=u,v()},c=()=>{Ze=Ze===ce?Tt:ce,v()},p=()=>Nn(e,o.slice(0,-1)),d=l`<div class="controls wraps">
    <button class="repeats" ?disabled=${!n} @click=${c}>
      ${Ze===ce?"Across \u2192":"Down \u2193"}
    </button>
    <button class="repeats" ?disabled=${!e.myTurn||!o.length} @click=${p}>Undo</button>
    <button class="primary" ?disabled=${!e.myTurn} @click=${i}>
      ${n?o.length?"Rest at random":"Place at random":"Ready"}
    </button>
  </div>`,m=Ze===ce?"left":"top";return{prompt:n?`Place your ${n.name}, ${I(n.length,"cell")} long: choose its ${m} end.`:e.myTurn?"All ships are placed. Press Ready.":"The battle starts when both fleets are placed.",main:q(e,e.mySeat,{controls:d,ships:t?void 0:o,preview:n&&Qe&&s(Qe),onClick:n&&r,onPoint:a})}}var Xe={name:"battleship",title:"Battleship",blurb:"Find and sink the hidden fleet.",icon:l`<svg class="icon" viewBox="0 0 40 40" aria-hidden="true">
    <rect width="40" height="40" rx="10" fill="#1d6fa5" />
    <path d="M6 22h28l-5 8H10zM13 15h12v5H13zM17 9h3v6h-3z" fill="#fff" />
  </svg>`,seats:[2,2],bots:["casual","strong","expert","random"],options:{},facts:Dr,board:Hr,help:Tn,values:{words:e=>`${xe(e)} to hit`,caption:"Hits that the shots deserved, added up",addsUp:!0,onBoard:!0}},bo={...Xe,name:"salvo",title:"Salvo",blurb:"Battleship, with a shot for each of your ships.",icon:l`<svg class="icon" viewBox="0 0 40 40" aria-hidden="true">
    <rect width="40" height="40" rx="10" fill="#c2410c" />
    <circle cx="20" cy="20" r="9" fill="none" stroke="#fff" stroke-width="2.5" />
    <path d="M20 6v9m0 10v9M6 20h9m10 0h9" stroke="#fff" stroke-width="2.5" />
  </svg>`,values:{...Xe.values,words:e=>`${e.toFixed(1)} hits expected`,onBoard:!1}};function Dr(e){let{boardSize:t,fleet:o,naming:n}=e.rules.value;return[`${t} by ${t} cells`,`Ships of ${o.map(({length:s})=>s).join(", ")}`,`A ship is named when it ${n===Fr.ON_HIT?"is hit":"sinks"}`]}function Hr(e){let t=Sn(e),o=t.game.scores.map(({total:r})=>r),n=t.state.phase===Cn.PLACEMENT&&t.playing;(t.game.over||t.state.sides[t.mySeat]?.fleet)&&In(t);let s=t.steps.at(-1).event.seat;if(t.isReviewed&&s!==void 0&&t.state.phase===Cn.BATTLE){let r=l`${q(t,s)} ${Ke(t)}`;return{prompt:"",scores:o,main:q(t,1-s),side:r}}if(t.mySeat<0){let r=l`<div class="both">${q(t,0)} ${q(t,1)}</div>
      ${Ke(t)}`;return{prompt:"",scores:o,main:r}}return{scores:o,...n?_n(t):Ln(t)}}import{LagoonPhase as ns,Piece as Jr}from"./v1/client.js";import{BlueLagoonRules_Variant as Ur,Piece as Dn}from"./v1/client.js";import{Item as et,Piece as Mn}from"./v1/client.js";var Te=[{item:et.COCONUT,name:"Coconut",art:E`<circle r="9.5" fill="#7a4a21" />
      <path d="M-3-3h0M3-3h0M0 2h0" stroke="#f5e3c3" stroke-width="3.4" stroke-linecap="round" />`},{item:et.BAMBOO,name:"Bamboo",art:E`<path d="M-4-10v20M3-8v18" stroke="#2f8a34" stroke-width="5" stroke-dasharray="6 1" />
      <path d="M5-2q1-7 7-7q0 6-7 7" fill="#2f8a34" />`},{item:et.WATER,name:"Water",art:E`<path d="M0-12Q8-2 8 3A8 8 0 0 1-8 3Q-8-2 0-12" fill="#1c7fd6" />`},{item:et.PRECIOUS_STONE,name:"Precious stone",art:E`<path d="M-6-8H6l5 6L0 11-11-2z" fill="#d0267d" />
      <path d="M-11-2h22M-4-2L0 11 4-2 0-8z" fill="none" stroke="#ffc4e1" />`},{item:et.STATUETTE,name:"Statuette",art:E`<path d="M-5-11H5L7 6 9 11H-9L-7 6z" fill="#636d78" />
      <path d="M-4-5h8M0-5v6M-3 5h6" stroke="#fff" stroke-width="1.6" />`}],Rt=E`<circle class="stones" r="15" />`,At=e=>E`<g class="worth"><circle r="9.5" /><text>${e}</text></g>`,W=(e,t)=>E`<g class="piece seat${t}">
    ${e===Mn.VILLAGE?E`<path d="M0-12 15 1H10V11H-10V1H-15Z" />`:E`<circle r="12" />`}
    <text y=${e===Mn.VILLAGE?2:-.5}>${t===void 0?"":mo[t]}</text>
  </g>`,pe=e=>l`<svg class="art" viewBox="-17 -17 34 34" aria-hidden="true">${e}</svg>`;import*as Pt from"./v1/client.js";var Bn=e=>e.settings.rules.value,yo=e=>Bn(e).variant!==Pt.BlueLagoonRules_Variant.FRESH_START,Gn=e=>({...e,map:Bn(e.game).board.value,state:e.game.state.value,keepsVillages:yo(e.game)}),Be=({myTurn:e,state:t},o)=>e?o===Pt.Piece.VILLAGE?t.villageTargets:t.settlerTargets:[],tt=(e,t)=>e.keepsVillages&&O(e.map.stoneCircles,t);function Fn({steps:e,game:t}){let o=new Map;for(let{event:n}of e.slice(-t.seats.length)){let s=n.kind.case==="blueLagoon"?n.kind.value.kind:void 0;s?.case==="piecePlaced"&&o.set(n.seat,s.value.cell)}return[...o.values()]}function Hn(e){let{board:t,variant:o}=e.rules.value,n=t.case==="map"?t.value:void 0;return[n?`${n.rows} rows, ${I(n.islands.length,"island")}`:"A new map for each game",o===Ur.FRESH_START?"The map is cleared at half time":"Villages stay at half time"]}var Un=l`<ul class="legend" aria-label="Legend">
  <li>${pe(W(Dn.SETTLER))} Settler</li>
  <li>${pe(W(Dn.VILLAGE))} Village</li>
  <li>${pe(Rt)} Stone circle</li>
  <li>${pe(At(8))} Points for a majority</li>
  ${Te.map(({name:e,art:t})=>l`<li>${pe(t)} ${e}</li>`)}
</ul>`,vo=e=>yo(e)?"Settlers leave the map and new items are dealt. Villages stay, except those on stone circles. New settlers must go next to your pieces.":"The map is cleared and new items are dealt. Place your pieces as before.",zn=e=>l`<p><b>Score the most points over two phases, placing one piece a turn.</b></p>
    <p>
      <b>Exploration.</b> A settler goes on any water, or on land next to one of your pieces. A
      village goes on land next to one of your pieces.
    </p>
    <p>
      <b>Items.</b> A piece collects the item that it lands on. Coconuts, bamboo, water and precious
      stones are resources. A phase ends when the last resource is taken, or nobody can move.
    </p>
    <p><b>Settlement.</b> ${vo(e)}</p>
    <p>Each phase is scored in five ways:</p>
    <dl>
      <dt>Islands</dt>
      <dd>10 for having pieces on 7 islands, 20 for 8 or more</dd>
      <dt>Links</dt>
      <dd>5 for each island that your best chain of pieces stands on</dd>
      <dt>Majorities</dt>
      <dd>The number on an island, for having the most pieces there. A tie splits it</dd>
      <dt>Resources</dt>
      <dd>5, 10 or 20 for two, three or four of a kind, and 10 for holding all four kinds</dd>
      <dt>Statuettes</dt>
      <dd>4 each</dd>
    </dl>
    <p>
      Nobody may pass, and a player with no move is skipped. Between equal points, more items in the
      second phase win.
    </p>
    <p>A cell is named by its row and then its column, as in 4,1. Columns zigzag down the map.</p>
    <p>With a keyboard: Tab to the map, move with the arrows, and press Enter.</p>`;import*as wo from"./v1/client.js";var{SETTLER:zr,VILLAGE:jn}=wo.Piece,Vn="0,-23 20,-11.5 20,11.5 0,23 -20,11.5 -20,-11.5",[qn,xo,jr]=[40,34.5,23],Et=({row:e,column:t})=>(t+(e%2?0:.5))*qn,$o=({row:e})=>e*xo;function Wn(e,t,o,n){let{rows:s,islands:r,stoneCircles:i}=e.map,{tribes:a,items:c}=e.state,p=Fn(e),d=e.lesson?.better?.kind.value,m=f=>{let $=r.some(({cells:re})=>O(re,f)),A=O(i,f),y=c.find(re=>F(f,re.cell))?.item,P=Te.find(({item:re})=>re===y),b=a.findIndex(re=>O(re.settlers,f)||O(re.villages,f)),w=b<0,L=!w&&O(a[b].villages,f)?jn:zr,j=O(Be(e,t),f),Y=w&&F(f,n?.cell),se=j&&t===jn&&tt(e,f),ge=F(f,d?.cell),K=[`${f.row},${f.column}`,A?"stone circle":$?"land":"sea",P?.name,!w&&`${wo.Piece[L].toLowerCase()} of ${T(e.game,b)}`,j&&"you may play here",ge&&"the better move"],to={land:$,sea:!$,shaded:f.column%2===1,legal:j,risky:se,pending:Y,better:ge,latest:!w&&O(p,f)};return E`<g class=${$t(to)} transform="translate(${Et(f)} ${$o(f)})"
      role="button" data-cell="${f.row},${f.column}" tabindex=${f.row||f.column?-1:0}
      @click=${()=>e.myTurn&&w&&o(f)}>
      <title>${K.filter(Boolean).join(", ")}</title>
      <polygon class="ground" points=${Vn} />
      <polygon class="light" points=${Vn} transform="scale(.84)" />
      ${A?Rt:""} ${P?.art}
      ${w?Y?W(n.piece,e.mySeat):"":W(L,b)}
      ${ge&&w?W(d.piece,e.lesson.seat):""}
    </g>`},u=N(s).flatMap(f=>N(f%2?s:s-1).map($=>({row:f,column:$}))),h=`-44 -46 ${s*qn+36} ${(s-1)*xo+79}`;return l`<svg class="map" viewBox=${h} role="group" aria-label="Map" @keydown=${kt}>
    ${u.map(m)} ${r.map(qr)} ${Vr(s)}
  </svg>`}function Vr(e){let[t,o]=[-35,-33];return E`<g class="rulers" aria-hidden="true">
    <g class="rows">${N(e).map(n=>E`<text x=${o} y=${n*xo}>${n}</text>`)}</g>
    <g class="columns">${N(e).map(n=>E`<text x=${Et({row:0,column:n})} y=${t}>${n}</text>`)}</g>
  </g>`}function qr({cells:e,points:t}){let o=e.map(r=>({x:Et(r),y:$o(r)+jr})),n=r=>e.reduce((i,a)=>i+Math.hypot(Et(a)-r.x,$o(a)-r.y),0),s=o.reduce((r,i)=>n(i)<n(r)?i:r);return E`<g transform="translate(${s.x} ${s.y})">${At(t)}</g>`}import{LagoonPhase as Xn}from"./v1/client.js";import{Piece as Yn}from"./v1/client.js";var Wr=["Exploration","Settlement"],Kn=["islands","links","majorities","resources","statuettes"],Ot=e=>Kn.reduce((t,o)=>t+(e?.[o]??0),0),Lt=({game:e})=>e.scores.map(({detail:t})=>t.value),To=e=>Lt(e).map(({current:t},o)=>e.game.scores[o].total+Ot(t)),Jn=({game:e},t)=>l`<th title=${T(e,t)} aria-label=${T(e,t)}>
    ${X(e,t)}
  </th>`,ko=(e,t,o)=>l`<tr class=${e}>
    <th>${t}</th>
    ${o.map(n=>l`<td>${n}</td>`)}
  </tr>`;function Zn(e){let t=Lt(e),o=(n,s)=>{let r=s===t[0].phases.length,i=t.map(({phases:p,current:d})=>r?d:p[s]);if(!i[0])return"";let a=p=>{let d=i.map(m=>m?.[p]??0);return ko("part",p,d)},c=r||!t[0].current?Kn.map(a):[];return[ko("sum",r?`${n} so far`:n,i.map(Ot)),...c]};return l`<table class="card scores">
    <tr>
      <th>Points</th>
      ${t.map((n,s)=>Jn(e,s))}
    </tr>
    ${Wr.map(o)} ${ko("sum total","Total",To(e))}
  </table>`}function Qn(e){let t=[{name:"Settlers left",art:W(Yn.SETTLER)},{name:"Villages left",art:W(Yn.VILLAGE)},...Te];return l`<table class="card supplies">
    <tr>
      <th>Holds</th>
      ${t.map(({name:o,art:n})=>l`<th title=${o} aria-label=${o}>${pe(n)}</th>`)}
    </tr>
    ${e.state.tribes.map(({settlersLeft:o,villagesLeft:n,items:s},r)=>{let i=Te.map(({item:a})=>s.filter(c=>c===a).length);return l`<tr>
        ${Jn(e,r)}
        ${[o,n,...i].map(a=>l`<td>${a||"\u2013"}</td>`)}
      </tr>`})}
  </table>`}function es(e){let{game:t,state:o,mySeat:n,playing:s}=e,r=s?o.tribes[n]:void 0,i=(r?[r]:o.tribes).every(({settlers:c})=>!c.length);if(o.phase!==Xn.SETTLEMENT||!i||t.over)return"";let a=Lt(e).map((c,p)=>`${T(t,p)} ${Ot(c.phases[0])}`);return l`<p class="card notice half-time" role="status">
    <b>Half time: ${a.join(", ")}.</b> ${vo(t)}
  </p>`}function ts(e){let{game:t,mySeat:o}=e;return Yr(e).map(n=>{let s=n===o?"You are":`${T(t,n)} is`;return l`<p class="card notice skipped" role="status">
      <b>${s} skipped:</b> ${Kr(e,n)}.
    </p>`})}function Yr({game:e,steps:t,state:o}){let[n]=e.seatsToMove;if(n===void 0)return[];let s=e.seats.length,r=[];for(let a of t){let{case:c,value:p}=a.event.kind;c==="blueLagoon"&&p.kind.case==="piecePlaced"&&r.push(a),c==="takenBack"&&(r=r.filter(d=>d.event.sequence<=p.toSequence))}let i=[];for(let a=1;a<s&&r.length;a++){let c=(n-a+s)%s;if(r.at(-1).event.seat!==c)i.push(c);else if(r.pop().game.state.value.phase!==o.phase)break}return i.filter(a=>!e.seats[a].out)}function Kr({state:e,keepsVillages:t},o){let{settlersLeft:n,villagesLeft:s,villages:r}=e.tribes[o],i=t&&e.phase===Xn.SETTLEMENT;return i&&!r.length?"settlers spread from villages now, and no village is left":n?"no free cell lies next to the tribe\u2019s pieces":i||!s?"all pieces are placed":"no settler is left, and a village needs free land next to the tribe\u2019s pieces"}function os(e){let{tribes:t}=e.state.value,o=[...e.seats.keys()].filter(p=>!e.seats[p].out),n=p=>e.scores[p].total,s=Math.max(...o.map(n)),r=o.filter(p=>n(p)===s);if(r.length<2)return"";let i=r.map(p=>`${T(e,p)} ${t[p].items.length}`),c=e.outcome.winners.length>1?"and also on items in phase 2":"so more items in phase 2 decide";return`Level on ${s} points, ${c}: ${i.join(", ")}.`}var{SETTLER:ot,VILLAGE:nt}=Jr,Zr="A village on a stone circle is removed at half time, so you cannot start from it in the second phase. Build it there anyway?",Ao={name:"blue-lagoon",title:"Blue Lagoon",blurb:"Settle islands and gather their riches.",icon:l`<svg class="icon" viewBox="0 0 40 40" aria-hidden="true">
    <rect width="40" height="40" rx="10" fill="#0e8f94" />
    <path d="M20 6l12 7v14l-12 7-12-7V13z" fill="#f3dfa6" />
    <path d="M20 12l8 8h-2.5v6h-11v-6H12z" fill="#c2410c" />
  </svg>`,seats:[2,4],bots:["casual","strong","expert","random"],options:{},facts:Hn,tieBreak:os,board:Qr,help:zn,values:{words:e=>`lead ${Ie.format(e)}`,caption:"Expected lead, in points"}},Ro=ot,So;function Qr(e){let t=Gn(e),o=[ot,nt].filter(i=>Be(t,i).length),n=o.includes(Ro)?Ro:o[0]??ot,s=async i=>{n===nt&&tt(t,i)&&O(Be(t,n),i)&&!confirm(Zr)||(So={piece:n,cell:i},await le(t,{kind:{case:"blueLagoon",value:So}})&&ss(ot))},r=t.state.phase===ns.SETTLEMENT?"2: Settlement":"1: Exploration";return{prompt:ei(t,n),scores:To(t),main:l`${es(t)}
      <div class="controls">
        <h3>Phase ${r}</h3>
        ${t.playing?[ot,nt].map(i=>Xr(t,i,n)):""}
      </div>
      ${Wn(t,n,s,t.pending?So:void 0)} ${ts(t)} ${Un}`,side:l`${Zn(t)} ${Qn(t)}`}}function ss(e){Ro=e,v()}var Xr=(e,t,o)=>l`<button
    aria-pressed=${t===o}
    ?disabled=${!Be(e,t).length}
    @click=${()=>ss(t)}
  >
    ${t===nt?"Village":"Settler"}
  </button>`;function ei(e,t){let{myTurn:o,mySeat:n,state:s,keepsVillages:r}=e;if(!o)return"Score the most points: reach islands, link them and collect items.";let i=s.tribes[n],a=s.phase===ns.EXPLORATION;return t===nt?a&&r?"Build on a lit cell. On a stone circle, a village is lost at half time.":"Build a village on a lit cell.":!a&&r?"Place a settler on a lit cell, next to your pieces.":i.settlers.length?r&&i.villages.every(p=>tt(e,p))&&s.villageTargets.length?"Place a settler, or build a village: you need one to play phase 2.":"Place a piece on a lit cell. Landing on an item collects it.":"Most points wins. Place a settler on any water, best beside an island."}import{BotLevel as mi}from"./v1/client.js";import{RenderGameRequest_Format as ls}from"./v1/client.js";function de(e,t,...o){let n=Object.assign(document.createElement(e),t);return n.append(...o.filter(s=>s!==!1)),n}function rs(e,t){let o=de("div",{className:t?"picture live":"picture"}),n=o.attachShadow({mode:"open"}),s=ti(n,e),[r,i]=["width","height"].map(a=>Number(s.getAttribute(a)));return!s.hasAttribute("viewBox")&&r&&i&&s.setAttribute("viewBox",`0 0 ${r} ${i}`),s.setAttribute("part","svg"),t&&oi([...s.querySelectorAll("[data-move]")],t),o}function ti(e,t){let o=t.replace(/<(\/?)style\b/g,"<$1metadata").replaceAll(' style="',' data-css="');e.append(new DOMParser().parseFromString(o,"image/svg+xml").documentElement);for(let{textContent:n}of e.querySelectorAll("metadata")){let s=new CSSStyleSheet;s.replaceSync(n??""),e.adoptedStyleSheets.push(s)}for(let n of e.querySelectorAll("[data-css]"))n instanceof SVGElement&&(n.style.cssText=n.dataset.css??"");return e.firstElementChild}function oi(e,t){let o=e.filter(n=>n instanceof SVGElement);o.forEach((n,s)=>{let r=n.dataset.move??"",i=n.textContent?.replace(/\s+/g," ").trim(),a=i&&i!==r?`${r}: ${i}`:r;Object.assign(n,{role:"button",ariaLabel:a,tabIndex:s?-1:0}),n.setAttribute("part","move"),n.addEventListener("focus",()=>{for(let c of o)c.tabIndex=c===n?0:-1}),n.addEventListener("click",c=>{c.stopPropagation(),t(r)}),n.addEventListener("keydown",c=>{let p={ArrowLeft:-1,ArrowUp:-1,ArrowRight:1,ArrowDown:1}[c.key];c.altKey||c.metaKey||!(p||["Enter"," "].includes(c.key))||(c.preventDefault(),c.stopPropagation(),p?o[s+p]?.focus():c.repeat||t(r))})})}import{GameKind as ni,position as si}from"./v1/client.js";var ri=20;async function is(e){let t=[],o=await g.watch(e.id,{after:Math.max(0,e.sequence-ri),onEvent:({event:s,text:r,game:i})=>t.push({event:s,text:r,game:i})});return await o.until(({sequence:s})=>t.at(-1)?.event.sequence===s),{match:o,steps:()=>t.with(-1,{...t.at(-1),game:o.getSnapshot()})}}function Po({seat:e}){return e===void 0?{kind:{case:"spectator",value:!0}}:{kind:{case:"seat",value:e}}}async function as(e){let o=e.kind===ni.CUSTOM&&e.mySeats.length<2?Po(e):void 0,n={gameId:e.id,includeText:!0,viewpoint:o},s=[];for await(let{event:r,text:i,game:a}of g.games.replayGame(n))s.push({event:r,text:i,game:si(a,R()?.id)});return s}var ii=1500,ms=(e,t)=>e?.sequence===t.sequence&&e.seat===t.seat,ee,Eo,Nt={number:0,isAwaited:!1},cs=0,It=!1;function ps(e){return!ms(Nt.subject,e)&&!Nt.isAwaited&&ai(e),_t(e)&&(It=!1),It||!ee?e.sequence:ee.sequence}async function ai(e){let t={number:Nt.number+1,subject:e,isAwaited:!0};Nt=t;let o=setTimeout(()=>{[t.isAwaited,It]=[!1,!0],v()},ii),n=await li(e);if(clearTimeout(o),t.isAwaited=!1,t.number<cs)return;let s=ee?.frame,r=s&&document.activeElement?.closest(".frame"),i=s?.shadowRoot.activeElement?.getAttribute("data-move");[cs,ee]=[t.number,n],v();let a=ds().find(({dataset:c})=>c.move===i);r&&(a??r).focus({preventScroll:!0})}async function li(e){let{id:t,sequence:o,seat:n}=e,s={gameId:t,atSequence:o,viewpoint:Po(e)},r=async i=>(await g.games.renderGame({...s,format:i})).content;try{let[i,a]=await Promise.all([r(ls.SVG),r(ls.TEXT)]),p=rs(i,n===void 0?null:u=>_t(Eo.game)&&void yt(Eo,u)),{width:d,height:m}=p.shadowRoot.querySelector("svg").viewBox.baseVal??{};return d&&m&&p.style.setProperty("--ratio",String(d/m)),{sequence:o,seat:n,frame:p,text:a}}catch(i){return{sequence:o,seat:n,text:`This position cannot be drawn: ${i.message}`}}}var _t=e=>ms(ee,e),ds=()=>[...ee?.frame?.shadowRoot.querySelectorAll("[data-move]")??[]];function us(e){return _t(e)?ds().map(({dataset:t})=>t.move):It?[]:void 0}function fs(e){Eo=e;let{game:t,steps:o,mySeat:n,myTurn:s}=e,r=_t(t)?s?"ready":"":"stale",i=o.at(-1).event.seat===n?"repeats":"";return l`<figure class="frame ${r} ${i}" tabindex="-1">
    ${ee?.frame}
    <figcaption class=${ee?.frame?"unseen":""}>${ee?.text??"Drawing\u2026"}</figcaption>
  </figure>`}var hs=200;function bs(e){let{match:t,game:o,mySeat:n,myTurn:s,playing:r}=e,{choices:i,canUndo:a}=o.state.value,c=i.find(({seat:A})=>A===n)?.texts??[],p=us(o),d=p?[...c.keys()].filter(A=>!p.includes(c[A])):[],m=s&&p?.length===0&&!c.length,u=o.scores.map(({total:A})=>A),h=A=>l`<button ?disabled=${!s} @click=${P=>(P.target.parentElement.focus({preventScroll:!0}),le(e,o.moves[A]))}>${c[A]}</button>`,f=l`<div
      class="moves controls wraps"
      role="group"
      aria-label="Moves"
      tabindex="-1"
    >
      ${d.slice(0,hs).map(h)}
      ${a?x("Undo",()=>t.undo({seat:n}),"repeats"):""}
    </div>
    ${ci(e,m||d.length>hs)}`,$=m?"Type your move.":p?.length===0?"Choose a move below the picture.":"Choose your move on the picture.";return{prompt:s?o.myTurn?$:`Nobody waits for you. ${$}`:"",scores:u.some(Boolean)?u:[],main:l`${fs(e)} ${r?f:""}`}}var gs=!1;function ci(e,t){return gs||=t,l`<details class="typing" ?open=${gs}>
    <summary>Type a move</summary>
    <form class="controls" @submit=${async n=>{n.preventDefault();let s=n.target.querySelector("input"),{value:r}=s;await yt(e,r)&&s.value===r&&(s.value="")}}>
      <input aria-label="Your move" required autocomplete="off" autocapitalize="off" />
      <button class="primary" ?disabled=${!e.myTurn}>Play</button>
    </form>
  </details>`}function Oo(e){let{name:t,about:o="",minSeats:n=1,maxSeats:s=1,botLevels:r=[]}=e,i=e.title||t,a=e.options??{},c=o.split(/\n\s*\n/).filter(Boolean),p=r.map(m=>mi[m].toLowerCase()),d=`${n<s?`${n} to `:""}${I(s,"player")}`;return{name:t,title:i,blurb:`For ${d}${e.cooperative?", who play together":""}. ${c[0]??""}`,icon:pi(i),seats:[n,s],bots:Object.keys(Ce).filter(m=>p.includes(m)),options:a,isCooperative:e.cooperative,facts:({rules:m})=>di(a,m.value),board:bs,readyUpTo:ps,help:()=>o&&l`${c.map(m=>l`<p class="lines">${m}</p>`)}`,values:{words:m=>`${xe(m)} ${e.cooperative?"of the best score":"to win"}`,caption:e.cooperative?"Expected score":"Chance of winning",tick:xe}}}function pi(e){let t=e.match(/(?<![\p{L}\d])[\p{L}\d]/gu)?.slice(0,2)??[],o=[...e].reduce((n,s)=>n+s.codePointAt(0),0);return l`<svg class="icon initials ${ke(o)}" viewBox="0 0 40 40" aria-hidden="true">
    <rect width="40" height="40" rx="10" />
    <text x="20" y="20">${t.join("")}</text>
  </svg>`}function di(e,t){let o=Object.entries(e).map(([n,s])=>[n,s.default]);return Object.entries({...Object.fromEntries(o),...t.options}).map(([n,s])=>{let r=typeof s=="boolean"?s?"yes":"no":s;return`${e[n]?.title??n}: ${typeof r=="string"?r:JSON.stringify(r)}`})}var st=[Xe,bo,Ao];async function ys(){st.push(...(await g.games.listCustomGames()).games.map(Oo))}function k({settings:e}){let{case:t,value:o}=e.rules;if(t==="battleship")return o.variant===ui.SALVO?bo:Xe;if(t==="blueLagoon")return Ao;let n=o.name;return st.find(s=>s.name===n)??Oo({name:n})}import{Clock_OnTimeout as fi}from"./v1/client.js";function Ct(e){if(!e)return"No clock";let{initial:t,increment:o,perMove:n}=e;return[t&&`${_e(t)} each`,o&&`${_e(o)} more for each move`,n&&`${_e(n)} a move`].filter(Boolean).join(", ")}function Ge(e,...t){let{clock:o,rated:n,ladder:s}=e,r=o?.onTimeout===fi.AUTO_MOVE,i=[Ct(o),o&&(r?"A bot moves for whoever is late":"Running out of time loses"),s?`Rated on the ladder ${s}`:n?"Rated":"Not rated",...k({settings:e}).facts(e),...t];return l`<ul class="facts" aria-label="Settings">
    ${i.filter(Boolean).map(a=>l`<li>${a}</li>`)}
  </ul>`}async function Mt(){let e=[],t="";do{let o=await g.ladders.listLadders({pageToken:t});e.push(...o.ladders),t=o.nextPageToken}while(t);return e}var Lo=[],rt="";async function vs(e){let t=(await Mt()).find(o=>o.name===e);if(!t)throw new Error("There is no such ladder. Check the link.");await $s(t),H(()=>hi(t))}async function $s({name:e}){let t=rt,o=await g.players.listLeaders({ladder:e,pageToken:rt});t===rt&&(Lo.push(...o.players),rt=o.nextPageToken)}function hi(e){let{icon:t,title:o}=k(e),s=l`<form class="card row" @submit=${B(async r=>{await g.signIn(r("name"));let i=await g.find({ladder:e.name},{whileWatching:!0});location.search=`game=${i.id}&found`})}>
    ${G()} <button class="primary">Find an opponent</button>
  </form>`;return{heading:e.title||e.name,body:l`<article class="narrow">
      <section class="about">
        ${t}
        <h2>${o} ladder</h2>
      </section>
      ${Ge({...e.settings,ladder:"",rated:!0})}
      ${e.closed?l`<p class="card">This ladder is closed.</p>`:s} ${gi(e)}
    </article>`}}function gi(e){if(!Lo.length)return l`<p class="empty">Nobody has finished a game here yet.</p>`;let t=({id:o,name:n,ratings:s},r)=>{let{rating:i,uncertainty:a,wins:c,games:p}=s.find(d=>d.ladder===e.name);return l`<tr class=${o===R()?.id?"mine":""}>
      <td>${r+1}</td>
      <th scope="row"><bdi>${n}</bdi></th>
      <td><b>${Math.round(i)}</b> <small>±${Math.round(a)}</small></td>
      <td>${c} of ${p}</td>
    </tr>`};return l`<section class="card stack standings">
    <h2>Leaders</h2>
    <table>
      <tr>
        <th aria-label="Rank">#</th>
        <th>Player</th>
        <th>Rating</th>
        <th>Wins</th>
      </tr>
      ${Lo.map(t)}
    </table>
    ${rt&&x("Show more",()=>$s(e))}
    <small
      >Players rank by their rating less three times its uncertainty, so new ones start low.</small
    >
  </section>`}import{Game_Status as Pi,Outcome_Reason as Ei}from"./v1/client.js";var ws=(e,t,o)=>{let n=new Map;for(let s=t;s<=o;s++)n.set(e[s],s);return n},ue=Ee(class extends ie{constructor(e){if(super(e),e.type!==ft.CHILD)throw Error("repeat() can only be used in text expressions")}dt(e,t,o){let n;o===void 0?o=t:t!==void 0&&(n=t);let s=[],r=[],i=0;for(let a of e)s[i]=n?n(a,i):i,r[i]=o(a,i),i++;return{values:r,keys:s}}render(e,t,o){return this.dt(e,t,o).values}update(e,[t,o,n]){let s=dn(e),{values:r,keys:i}=this.dt(t,o,n);if(!Array.isArray(s))return this.ut=i,r;let a=this.ut??=[],c=[],p,d,m=0,u=s.length-1,h=0,f=r.length-1;for(;m<=u&&h<=f;)if(s[m]===null)m++;else if(s[u]===null)u--;else if(a[m]===i[h])c[h]=ae(s[m],r[h]),m++,h++;else if(a[u]===i[f])c[f]=ae(s[u],r[f]),u--,f--;else if(a[m]===i[f])c[f]=ae(s[m],r[f]),Oe(e,c[f+1],s[m]),m++,f--;else if(a[u]===i[h])c[h]=ae(s[u],r[h]),Oe(e,s[m],s[u]),u--,h++;else if(p===void 0&&(p=ws(i,h,f),d=ws(a,m,u)),p.has(a[m]))if(p.has(a[u])){let $=d.get(i[h]),A=$!==void 0?s[$]:null;if(A===null){let y=Oe(e,s[m]);ae(y,r[h]),c[h]=y}else c[h]=ae(A,r[h]),Oe(e,s[m],A),s[$]=null;h++}else gt(s[u]),u--;else gt(s[m]),m++;for(;h<=f;){let $=Oe(e,c[f+1]);ae($,r[h]),c[h++]=$}for(;m<=u;){let $=s[m++];$!==null&&gt($)}return this.ut=i,ht(e,c),Z}});import{position as wi,Tournament_Status as Bt}from"./v1/client.js";import{Game_Status as bi,Outcome_Reason as fe}from"./v1/client.js";var yi={[fe.RESIGNATION]:" by resignation",[fe.TIMEOUT]:" on time",[fe.ADJUDICATED]:" by the operator\u2019s decision"};function Se(e){let{outcome:t,status:o,myTurn:n,mySeats:s,seatsToMove:r}=e;return t?vi(e,t):D(e)?"You are invited":o===bi.WAITING?"Waiting for players":n?s.length>1?`Your move, in seat ${e.seat}`:"Your move":wt(e)?"You may still move":r.length>2?`${r.length} players to move`:r.length?`${Me(e,r)} to move`:"In play"}function vi(e,{reason:t,winners:o,teams:n}){let{seats:s,mySeats:r}=e;return t===fe.ABORTED?"Called off":t===fe.DRAW_AGREED?"Drawn":o.length?o.length===s.length?k(e).isCooperative?s.length>1?"Everyone won":"Won":s.length>1?"Drawn":"Finished":r.length!==1?o.length>2?`${o.length} players won`:`${Me(e,o)} won`:`${n.some(({seats:a})=>a.length>1&&a.includes(r[0]))?"Your team":"You"} ${o.includes(r[0])?"won":"lost"}`:s.length>1?"Everyone lost":"Lost"}function xs(e,t){let o=e.annulled?void 0:t.ratingChanges[e.seat??-1];return[$i(e,t),t.reason===fe.COMPLETED&&k(e).tieBreak?.(e),o!==void 0&&`Your rating: ${Ie.format(o)}.`].filter(s=>s&&s!==`${Se(e)}.`).join(" ")}function $i(e,{reason:t,winners:o,teams:n}){if(t===fe.ABORTED)return"The game ended without a result.";if(t===fe.DRAW_AGREED)return"The players agreed on a draw.";if(!o.length)return"Nobody won.";let s=yi[t]??"";if(o.length===1)return`${T(e,o[0])} won${s}.`;let r=n.length||k(e).isCooperative?"won together":"share the victory";return`${Me(e,o)} ${r}${s}.`}var xi=5,ks=20,Re=class{constructor(t,o,n=()=>!0){this.heading=t;this.filter=o;this.keep=n}heading;filter;keep;games=[];rows=xi;loads=0;async load(){let t=++this.loads,o=[],n="";do{let s={...this.filter(),pageSize:ks,pageToken:n},r=await g.games.listGames(s);o.push(...r.games.map(i=>wi(i,R()?.id)).filter(this.keep)),n=r.nextPageToken}while(n&&o.length<=this.rows);t===this.loads&&(this.games=o),v()}view(){let t=x("Show more",()=>(this.rows+=ks,this.load())),o=this.games.slice(0,this.rows).map(No);return it(this.heading,o,this.games.length>this.rows?t:"")}},No=e=>({link:`?game=${e.id}`,icon:k(e).icon,title:k(e).title,status:Se(e),isDue:e.myTurn||D(e),detail:e.seats.map((t,o)=>T(e,o)).join(" \xB7 "),time:Q(e.updateTime)}),Ts=e=>({link:`?ladder=${e.name}`,icon:k(e).icon,title:e.title||e.name,status:e.closed?"Closed":"",detail:`${k(e).title} \xB7 ${Ct(e.settings.clock)}`}),ki={[Bt.OPEN]:"Open to join",[Bt.RUNNING]:"Being played",[Bt.FINISHED]:"Finished",[Bt.CANCELLED]:"Called off"},Ss=e=>({link:`?tournament=${e.id}`,icon:k(e).icon,title:e.name,status:ki[e.status]??"",detail:`${k(e).title} \xB7 ${Ct(e.settings.clock)}`});function it(e,t,o=""){return t.length?l`<nav class="card" aria-label=${e}>
    <h2>${e}</h2>
    ${ue(t,({link:n})=>n,Ti)} ${o}
  </nav>`:""}var Ti=({link:e,icon:t,title:o,status:n,isDue:s,detail:r,time:i})=>l`<a href=${e}>
    ${t}
    <p><b>${o}</b> <em class=${s?"due":""}>${n}</em></p>
    <p><span>${r}</span> <time>${i}</time></p>
  </a>`;var Tp=2**32-1;function Rs(e,t){let{default:o,enum:n,minimum:s,maximum:r,description:i=""}=t,a=(d,m)=>({label:de("label",{title:i},e,d),read:m});if(n){let d=n.map(u=>de("option",{selected:u===o},String(u))),m=de("select",{},...d);return a(m,()=>n[m.selectedIndex])}if(typeof o=="boolean"){let d=de("input",{type:"checkbox",checked:o});return a(d,()=>d.checked)}let c=de("input",{value:String(o)});if(typeof o!="number")return a(c,()=>c.value);let p=t.type==="integer"?"1":"any";return Object.assign(c,{type:"number",required:!0,step:p,min:s??"",max:r??""}),a(c,()=>c.valueAsNumber)}var Ps={None:void 0,"3 minutes, +2 s a move":{initial:180,increment:2},"10 minutes each":{initial:600},"30 seconds a move":{perMove:30},"1 day a move":{perMove:86400}},te=Es(st[0]);function Es(e){let t=Object.entries(e.options).map(([o,n])=>{let{label:s,read:r}=Rs(n.title??o,n);return{name:o,option:n,label:s,read:r}});return{kind:e,options:t,seatCount:e.seats[0],chosen:[]}}function Io(e){let{kind:t,chosen:o}=te;return o[e]?o[e]:e===0?"me":e===1?t.bots[0]??"open":Io(e-1)}var As=e=>Object.fromEntries(e.map(t=>[String(t),String(t)]));function Os(){let{kind:e,options:t,seatCount:o}=te,[n,s]=e.seats,r=As(N(s+1).slice(n)),i=Ne("Players",r,String(o),a=>te.seatCount=Number(a));return l`<form class="card new-game" aria-label="New game" @submit=${B(Ai)}>
    <h2>New game</h2>
    <div role="radiogroup" aria-label="Game">${st.map(Si)}</div>
    <p class="blurb">${e.blurb}</p>
    ${G()} <label>Clock ${Ne("Clock",As(Object.keys(Ps)))}</label>
    ${t.map(({label:a,option:c})=>l`<div class="option">${a}<small>${c.description}</small></div>`)}
    <fieldset>
      ${n<s?l`<label class="count">Players ${i}</label>`:""}
      ${N(o).map(Ri)}
    </fieldset>
    <label class="tick"
      ><input type="checkbox" name="public" /> List it, for anyone to join or watch</label
    >
    <button class="primary">Start</button>
    <button name="find" value="yes" ?disabled=${o<2}>
      ${o>2?"Find players":"Find an opponent"}
    </button>
  </form>`}function Si(e){let t=()=>{te=Es(e),v()};return l`<label class="kind">
    <input type="radio" name="kind" .checked=${e===te.kind} @change=${t} />
    ${e.icon} <b>${e.title}</b>
  </label>`}function Ri(e){let o={me:"Me",open:"A friend",...Object.fromEntries(te.kind.bots.map(s=>[s,Ce[s]]))},n=s=>te.chosen[e]=s;return l`<label>Seat ${e} ${Ne(`Seat ${e}`,o,Io(e),n)}</label>`}async function Ai(e){let{kind:t,seatCount:o}=te,n=te.options.filter(({read:d,option:m})=>d()!==m.default),r={options:Object.fromEntries(n.map(({name:d,read:m})=>[d,m()])),clock:Ps[e("Clock")]};if(await g.signIn(e("name")),e("find")){let d=await g.find(t.name,{...r,seatCount:o,whileWatching:!0});location.search=`game=${d.id}&found`;return}let i=N(o).map(Io),a=e("public")?"public":"unlisted",c=a==="unlisted"&&i.includes("open"),p=await g.create(t.name,{...r,seats:i,visibility:a,joinByCode:c});location.search=`game=${p.id}`}var{PLAYING:Oi,FINISHED:Ns}=Pi,Li=1e4,Ni=5,Is=e=>!D(e)&&(e.seats[e.seat??-1]?.out??!0),_o=e=>e.myTurn||D(e),Gt=[],_s=[],Cs=[],Ms=new Re("Your results",()=>({status:Ns,playerId:R().id})),Bs=new Re("Open to join",()=>({joinable:!0}),Is),Gs=new Re("Being played",()=>({status:Oi}),Is),Fs=new Re("Replays",()=>({status:Ns}),e=>!e.mySeats.length&&e.outcome.reason!==Ei.ABORTED);async function Ds(){[_s]=await Promise.all([Mt(),Ls()]),H(_i),Fs.load().catch(C),setInterval(()=>{g.connected&&!document.hidden&&Ls().catch(C)},Li),await cn(),await Ii()}async function Ls(){Cs=(await g.tournaments.listTournaments({pageSize:Ni})).tournaments,await Promise.all([Bs.load(),Gs.load()])}async function Ii(){let e;for await(let{games:t}of await g.inbox()){let o=s=>-Number(s.createTime.seconds);Gt=t.toSorted((s,r)=>+_o(r)-+_o(s)||o(s)-o(r)),v();let n=String(t.map(({id:s})=>s).sort());n!==e&&Ms.load().catch(C),e=n}}function _i(){let e=Gt.filter(_o).length,t=[Bs.view(),it("Ladders",_s.map(Ts)),it("Tournaments",Cs.map(Ss)),Ms.view(),Gs.view(),Fs.view()],o=!Gt.length&&!t.some(Boolean);return{heading:"Lobby",news:e?`Your move in ${I(e,"game")}`:"",body:l`<div class="lobby">
      <div class="lists">${it("Your games",Gt.map(No))} ${Ci()}</div>
      ${Os()}
      <div class="lists">
        ${t} ${o?l`<p class="empty">Your games will be listed here.</p>`:""}
      </div>
    </div>`}}function Ci(){return l`<details class="card">
    <summary>Join with a code</summary>
    <form class="row" aria-label="Join with a code" @submit=${B(async t=>{await g.signIn(t("name"));let o=t("code").split("#").at(-1);location.search=`game=${(await g.join(o)).id}`})}>
      ${Le("The game\u2019s code")} ${G()} <button class="primary">Join</button>
    </form>
  </details>`}import{Game_Status as qo,GameKind as ca}from"./v1/client.js";import{Refused as Hs,ReviewGameResponse_Verdict as Fe}from"./v1/client.js";var Mi=[Fe.INACCURACY,Fe.MISTAKE,Fe.BLUNDER],U=({verdict:e})=>Mi.includes(e)?Fe[e].toLowerCase():"",Dt=({verdict:e})=>e===Fe.GOOD,Ht=({verdict:e})=>e===Fe.UNCERTAIN,Us=({best:e,played:t})=>e.value-t.value,Ft=class{constructor(t){this.game=t}game;state="unasked";moves=new Map;summaries=[];odds=new Map;isAnalysing=!1;get faults(){return[...this.moves.values()].filter(U).sort((o,n)=>n.verdict-o.verdict||Us(n)-Us(o))}get worst(){let{mySeats:t}=this.game;return this.faults.find(({seat:o})=>!t.length||t.includes(o))}async start(){this.state="thinking",v();let t=new AbortController,o=!1,n=g.subscribe(({connected:s})=>{o&&!s&&t.abort(),o=s});try{await this.read(t.signal),this.state="done"}catch(s){let r=s instanceof Hs&&s.reason==="NOT_ALLOWED";this.state=r?"done":"broken",s instanceof Hs&&!r&&C(s)}n(),v()}async read(t){for await(let o of g.games.reviewGame({gameId:this.game.id},{signal:t}))o.played?this.moves.set(o.sequence,o):this.summaries=o.summaries,v()}lesson(t){let o=this.moves.get(t);if(!o)return;let n=this.odds.get(t);!n&&k(this.game).values.onBoard&&this.analyse(o);let s=U(o)?o.best.move:void 0;return{seat:o.seat,better:s,odds:n??[]}}async analyse({sequence:t,seat:o}){if(this.isAnalysing)return;this.isAnalysing=!0;let n={gameId:this.game.id,atSequence:t-1,seat:o,maxMoves:1e3};this.odds.set(t,[]);let s=await g.games.analyzePosition(n).catch(C);this.odds.set(t,s?.moves??[]),this.isAnalysing=!1,v()}};var[Mo,Bo]=[320,120],[De,Co,Bi,zs]=[32,Mo-20,8,Bo-8];function js({game:e,moves:t},o){let{caption:n,addsUp:s,tick:r}=k(e).values,i=e.seats.map(()=>[]);for(let b of t.values()){let w=i[b.seat],L=s&&w.at(-1)?.value||0;w.push({judged:b,value:L+b.played.value})}let a=i.flat().map(({value:b})=>b),[c,p]=[Math.floor(Math.min(0,...a)),Math.ceil(Math.max(1,...a))],d=o.steps[0].event.sequence,m=e.sequence-d,u=b=>De+(b-d)/m*(Co-De),h=b=>zs-(b-c)/(p-c)*(zs-Bi),f=b=>E`<path class="rule" d="M${De} ${h(b)}H${Co}" />
      <text x=${De-4} y=${h(b)} text-anchor="end">${r?.(b)??b}</text>`,$=(b,w)=>{let L=b.at(-1);if(!L)return"";let j=b.map(({judged:Y,value:se})=>`${u(Y.sequence)},${h(se)}`);return E`<g class=${ke(w)}><polyline points=${j.join(" ")} />
      <g class="end" transform="translate(${u(L.judged.sequence)+12} ${h(L.value)})">
        <circle r="6.5" /><text>${po(e,w)}</text>
      </g></g>`},A=({judged:b,value:w})=>{let L=Ht(b)?"uncertain":U(b);return L&&E`<g transform="translate(${u(b.sequence)} ${h(w)})">${Vs(L)}</g>`},y=b=>{let w=b.offsetX/b.currentTarget.clientWidth*Mo-De;o.showEvent(d+Math.round(w/(Co-De)*m))},P=Math.min(h(c)-h(0),h(0)-h(p))>10;return l`<figure class="chart">
    <figcaption><small>${n}</small></figcaption>
    <svg viewBox="0 0 ${Mo} ${Bo}" role="img" aria-label=${n} @click=${y}>
      ${(P?[c,0,p]:[c,p]).map(f)}
      <path class="now" d="M${u(o.sequence)} 0V${Bo}" />
      ${i.map($)} ${i.flat().map(A)}
    </svg>
  </figure>`}var Gi={inaccuracy:2,mistake:3,blunder:4},Vs=e=>e==="uncertain"?E`<text class="uncertain">?</text>`:E`<circle class="dot ${e}" r=${Gi[e]} />`,he=e=>l`<svg class="inline-dot" viewBox="-4.5 -4.5 9 9" aria-hidden="true">${Vs(e)}</svg>`;function qs(e,t){let{state:o,game:n}=e,s=[...e.moves.values()].filter(U),r=s.find(({sequence:u})=>u>t.sequence)??s[0],i=async()=>{let u=t.sequence;o!=="done"&&await e.start(),!(e.state!=="done"||t.sequence!==u)&&e.worst&&t.showEvent(e.worst.sequence)},a=o==="thinking"||o==="done"&&!e.worst,c=n.mySeats.length?"My worst move":"The worst move",p={unasked:"Review the game",thinking:"Reviewing\u2026",broken:"Try again"},m=l`<button class="repeats" aria-disabled=${!r} @click=${()=>r&&t.showEvent(r.sequence)}>
    Next mistake
  </button>`;return l`<div class="comment">
    <output>${Fi(e,t.sequence)}</output>
    <div class="controls">
      <button aria-disabled=${a} @click=${()=>a||i()}>
        ${o==="done"?c:p[o]}
      </button>
      ${o==="unasked"?"":m} ${We("Link",t.link)}
    </div>
  </div>`}function Fi(e,t){let{game:o,state:n,moves:s,worst:r}=e;if(n==="broken")return"The review broke off before its end.";let i=s.get(t);if(!i){if(n==="unasked")return"See the worst move, and what would have been better.";if(n==="thinking")return"Judging each move by what its player knew then\u2026";if(!s.size)return"This game has no moves to judge.";let c=o.mySeats.length?"No mistake of yours was found.":"No mistake was found.";return`${r?"":c} Step to a move to see its verdict.`}let a=({text:c,value:p})=>l`<bdi>${c}</bdi> (${k(o).values.words(p)})`;return Dt(i)?l`<b>Good move:</b> ${a(i.played)}.`:U(i)?l`${he(U(i))}
    <b class="fault">${U(i)}:</b> ${a(i.played)}.
    <b class="better">Better:</b> ${a(i.best)}.`:l`${he("uncertain")} <b>Uncertain:</b> the search was too short to judge
      <bdi>${i.played.text}</bdi>.`}var Di=4,Hi={inaccuracies:"inaccuracy",mistakes:"mistake",blunders:"blunder"};function Ws(e,t){return e.moves.size?l`<section class="card review" aria-label="Review">
    ${e.summaries.length?Ui(e):l`<h3>The review so far</h3>`}
    ${js(e,t)} ${e.state==="done"?zi(e,t):""}
  </section>`:""}function Ui({game:e,summaries:t,moves:o}){let n=[...o.values()].filter(Ht).length,s=t.some(({luck:i})=>i!==void 0),r=Object.entries(Hi);return l`<table>
      <tr>
        <th>Review</th>
        <th class="wide">Accuracy</th>
        ${r.map(([i,a])=>l`<th title=${i} aria-label=${i}>${he(a)}</th>`)}
        ${s?l`<th class="luck" title="Hits scored, less hits expected">Luck</th>`:""}
      </tr>
      ${t.map((i,a)=>l`<tr>
            <th scope="row">${X(e,a)} <bdi>${T(e,a)}</bdi></th>
            <td><b>${i.judgedMoves?`${Math.round(i.accuracy)}%`:"\u2013"}</b></td>
            ${r.map(([c])=>l`<td>${i[c]}</td>`)}
            ${s?l`<td>${Ie.format(i.luck??0)}</td>`:""}
          </tr>`)}
    </table>
    <ul class="legend">
      ${r.map(([,i])=>l`<li>${he(i)} <span class="fault">${i}</span></li>`)}
      ${n?l`<li>${he("uncertain")} ${n} uncertain, and not counted</li>`:""}
    </ul>`}function zi({game:e,moves:t,faults:o},n){let s=o.slice(0,Di);if([...t.values()].every(Dt))return l`<p>Every move was good.</p>`;if(!s.length)return l`<p>No mistake was found, but some moves could not be judged.</p>`;let r=i=>l`<button
      aria-current=${i.sequence===n.sequence}
      title="${T(e,i.seat)}: ${U(i)}"
      @click=${()=>n.showEvent(i.sequence)}
    >
      ${X(e,i.seat)} <span>${i.played.text}</span> ${he(U(i))}
      <small>Better: ${i.best.text}</small>
    </button>`;return l`<div class="costliest" role="group" aria-label="Costliest moves">
    <small>The moves that cost most</small> ${s.map(r)}
  </div>`}import{Game_Status as Zi}from"./v1/client.js";var ji=10,Go=class extends HTMLElement{#e=()=>{};#t;set left(t){this.#e=t,this.#o()}connectedCallback(){this.#t=setInterval(()=>this.#o(),250)}disconnectedCallback(){clearInterval(this.#t)}#o(){let t=Math.ceil((this.#e()??NaN)/1e3),o=Number.isNaN(t)?"":Vi(t);o!==this.textContent&&(this.textContent=o),this.classList.toggle("hurry",t<=ji)}};customElements.define("count-down",Go);var Ut=e=>l`<count-down role="timer" .left=${e}></count-down>`;function Vi(e){let[t,o]=[Math.floor(e/60),Math.floor(e/3600)];return o>=48?`${Math.floor(o/24)} days`:o?`${o} h ${t%60} min`:`${t}:${String(e%60).padStart(2,"0")}`}import{Game_Status as qi}from"./v1/client.js";var at=({seats:e})=>e.length>4;function Ys({match:e,game:t},o=[]){let{over:n,outcome:s}=e.getSnapshot(),r=n?void 0:e.presence().getSnapshot(),i=({occupant:a,out:c,eliminated:p},d)=>{let m=t.mySeats.includes(d),u=r?.connected&&!r.seats.includes(d),h=s?.teams.findIndex(({seats:A})=>A.includes(d))??-1,f=[m&&"you",a.case==="bot"&&"bot",a.case==="invitedPlayerId"&&"invited",a.case==="playerId"&&!m&&!c&&u&&"away",fo(t,d)&&`seat ${d}`,h>=0&&`team ${h+1}`,(c||p)&&"out"].filter(Boolean),$=t.status===qi.PLAYING&&!n&&!c&&!p;return l`<li
      class="card ${ke(d)} ${t.seatsToMove.includes(d)?"to-move":""}"
    >
      ${X(t,d)}
      <bdi class=${c||p?"gone":""}>${xt(t,d)}</bdi
      ><b>${o[d]}</b>
      <small>
        ${$?Ut(()=>e.timeLeft(d)):""}
        ${f.map(A=>l`<span class=${A==="away"?"away":""}>${A}</span>`)}
      </small>
    </li>`};return l`<ol class="seats" aria-label="Seats">
    ${t.seats.map(i)}
  </ol>`}import{Settings_Visibility as Wi}from"./v1/client.js";var Fo=e=>uo(e)&&!e.settings.ladder||D(e),Do=e=>e.settings.joinByCode&&!D(e),Ho=e=>!!e.settings.ladder||new URLSearchParams(location.search).has("found");function Uo(e){let{firstSeat:t,visibility:o}=e.settings;return Ge(e.settings,t!==void 0&&`${T(e,t)} goes first`,o===Wi.PUBLIC&&"Listed for everyone",e.scripted&&"Its creator may know the cards and the dice")}function Ks(e){let{match:t,game:o,mySeat:n}=e,s=o.creatorId===R()?.id,r=c=>x(c,()=>t.leave()),i=async()=>{await t.leave(),location.search=""},a="";return n>=0&&Ho(o)?a=l`<div class="controls">${x("Stop looking",i)}</div>`:n>=0||s?a=l`${uo(o)?Yi(o):""}
      <div class="controls wraps">
        ${s?Ki(e):""} ${r(s?"Cancel game":"Leave")}
      </div>`:Fo(o)&&(a=Ji(o,D(o)?r("Decline"):"")),l`<section class="card stack waiting">${Uo(o)} ${a}</section>`}function Yi({id:e,joinCode:t}){let o=new URL(`?game=${e}`,location.href).href,n=t?`${o}#${t}`:o;return l`<div class="row">
      <label>
        Send this link to a friend <input id="link" readonly .value=${n} @focus=${r=>r.target.select()} />
      </label>
      ${We("Copy link",n,"primary")}
      ${t&&We("Copy a link to watch",o)}
    </div>
    ${t&&l`<div>
        <small>Or read out this code, to enter at ${location.host}</small>
        <p class="code">${t}</p>
      </div>`}`}function Ki({match:e,game:t}){if(t.settings.rated)return"";let{seats:o,bots:n}=k(t),s=t.seats.filter(({occupant:c})=>["playerId","bot"].includes(c.case)),r=Object.fromEntries(n.map(c=>[c,Ce[c]])),i=l`<form
    class="controls"
    @submit=${B(c=>e.start(c("Bots")))}
  >
    <button>Fill up with</button> ${Ne("Bots",r)}
  </form>`,a=x(`Start with ${I(s.length,"player")}`,()=>e.start());return l`${s.length>=o[0]?a:""} ${n.length?i:""}`}function Ji(e,t){return l`<form class="row" @submit=${B(async n=>{await g.signIn(n("name")),await g.games.joinGame({gameId:e.id,code:n("code")})})}>
    ${G()} ${Do(e)?Le("The game\u2019s code",location.hash.slice(1)):""}
    <button class="primary">Join</button> ${t}
  </form>`}function Js(e,t,o="",n){let{outcome:s,seat:r=-1,myTurn:i}=e,a=s?.winners.includes(r)?"won":"",c=s?`over ${a}`:i&&!t.pending?"due":"";return l`<section class="card banner ${c}">
    <div>
      <div class="controls">
        <h2 id="status" aria-live="polite">
          ${t.pending?"Sending your move\u2026":Se(e)}
        </h2>
        ${Qi(e,t)}
      </div>
      <p id="prompt" aria-live="polite">${Xi(e,t)??o}</p>
    </div>
    <div class="offer controls wraps">
      <b id="offer" role="status">${n?.words}</b> ${n?.buttons}
    </div>
  </section>`}function Qi(e,{match:t,mySeat:o,playing:n}){if(e.over||e.state.case!=="custom")return"";let s=n&&at(e),r=()=>t.phaseTimeLeft()??(s?t.timeLeft(o):void 0);return l`<p id="phase"><span>${e.state.value.phase}</span> ${Ut(r)}</p>`}function Xi(e,{steps:t,mySeat:o,playing:n}){if(e.outcome)return`${ea(t)} ${xs(e,e.outcome)}`.trim();if(e.status===Zi.WAITING)return o>=0&&Ho(e)?"Looking for others who want the same game. Keep this page open.":o<0&&Fo(e)?Do(e)&&!location.hash?"You are watching. To take a seat, enter the game\u2019s code.":"There is a seat for you.":"The game starts when every seat is taken.";if(o<0)return"You are watching.";if(!n)return"You are out of this game, and watching the rest.";if(e.pausedUntil)return`The clocks are paused until ${Q(e.pausedUntil)}.`}function ea(e){let[t,o]=e.slice(-3,-1),n=o?.event.kind.case==="left"?o.event.seat:void 0;return n===void 0?"":`${T(t.game,n)} left before the start.`}import{Game_Status as ta}from"./v1/client.js";var Zs=e=>!!R()?.blockedPlayerIds.includes(e);function Qs(e){let t=e.getSnapshot(),o=e.chat().getSnapshot().messages.filter(a=>!Zs(a.playerId)),n=t.over?0:e.presence().getSnapshot().spectators;if(t.seats.every(({occupant:a},c)=>a.case==="bot"||t.mySeats.includes(c))&&t.mySeats.length&&!o.length&&!n||!R()&&t.status===ta.WAITING)return"";let r=async a=>{a.preventDefault();let c=a.target,p=new FormData(c).get("name"),d=c.elements.namedItem("text"),m=d.value;d.value="",await V(async()=>{p&&await g.signIn(p),await e.chat().send(m)})||(d.value||=m)},i=({name:a,seat:c,text:p})=>l`<li>
      <b><bdi>${a}</bdi></b> ${c===void 0?l`<small>watching</small>`:""}
      <bdi>${p}</bdi>
    </li>`;return l`<section class="card stack chat" aria-label="Chat">
    <div class="controls">
      <h3>${t.mySeats.length?"Chat":"Spectators\u2019 chat"}</h3>
      <small id="spectators">${n?`${n} watching`:""}</small>
    </div>
    <div class="messages" role="log" tabindex=${o.length?0:-1}>
      <ol>
        ${ue(o,({number:a})=>a,i)}
      </ol>
    </div>
    <form class="stack" @submit=${r}>
      ${R()?"":G()}
      <div class="controls">
        <input
          name="text"
          aria-label="Message"
          placeholder="Message"
          required
          maxlength="500"
          autocomplete="off"
        />
        <button>Send</button>
      </div>
    </form>
    ${oa(t,e.chat().getSnapshot().messages)}
  </section>`}function oa(e,t){if(!R())return"";let o=new Map(t.map(({playerId:s,name:r})=>[s,r]));for(let{occupant:s,name:r}of e.imported?[]:e.seats)s.case==="playerId"&&o.set(s.value,r);if(o.delete(R().id),!o.size)return"";let n=([s,r])=>Zs(s)?x(`Unblock ${r}`,()=>g.unblock(s)):x(`Block ${r}`,()=>g.block(s));return l`<details>
    <summary>Block someone</summary>
    <small>You get none of their messages, and are not matched again. They are not told.</small>
    <div class="controls wraps">${[...o].map(n)}</div>
  </details>`}import{Game_Status as He,Refused as na}from"./v1/client.js";var zo=e=>e.status===He.FINISHED&&!!e.state.case,zt=class{constructor(t){this.finished=t;this.played=[t.id]}finished;played;known=new Set;latest;notice(t){let o=t.find(({parentId:n})=>this.played.includes(n));o&&this.follow(o.id).catch(C)}async follow(t){if(!t||this.known.has(t))return;this.known.add(t);let o=await sa(t);if(!o)return;if(zo(o))return this.played.push(t),this.follow(o.rematchId);let n=await g.watch(t,{after:Math.max(0,o.sequence-2),onEvent:({event:r})=>{r.kind.case==="left"&&(s.leaver=r.seat),r.kind.case==="started"&&r.sequence>o.sequence&&jo(t)}});this.latest?.match.close();let s={match:n};this.latest=s,n.subscribe(r=>{zo(r)&&this.played.push(t),v()})}offer(){let t=x("Rematch",()=>this.ask(),"primary"),o=this.latest?.match.getSnapshot();if(!o||zo(o))return{buttons:t};if(o.over)return{words:this.refusal(o),buttons:t};if(o.status===He.PLAYING)return{words:"The rematch is on.",buttons:l`<a class="button primary" href="?game=${o.id}">Open the rematch</a>`};let n=()=>this.latest.match.leave();if(D(o)){let i=`${T(o,this.asker(o))} offers a rematch.`,a=x("Accept",()=>this.accept(o),"primary");return{words:i,news:i,buttons:[a,x("Decline",n)]}}let s=[...o.seats.keys()].filter(i=>o.seats[i].occupant.case==="invitedPlayerId");return{words:`Waiting for ${Me(o,s)} to accept the rematch.`,buttons:x("Withdraw",n)}}async ask(){let t=this.finished;do t=(await g.games.rematchGame({gameId:t.id})).game;while(t.status===He.FINISHED);t.status===He.WAITING&&await this.follow(t.id),(this.latest?.match.id===t.id?this.latest.match.getSnapshot():t).status===He.PLAYING&&jo(t.id)}async accept({id:t}){let{game:o}=await g.games.joinGame({gameId:t});o.status===He.PLAYING&&jo(t)}asker({creatorId:t}){let o=this.finished.seats.findIndex(({occupant:n})=>n.value===t);return Math.max(0,o)}refusal(t){let{leaver:o}=this.latest;return o===void 0?"The rematch was called off.":`${this.finished.mySeats.includes(o)?"You":T(this.finished,o)} ${o===this.asker(t)?"withdrew":"declined"} the rematch.`}};function jo(e){location.search=`game=${e}`}async function sa(e){try{return(await g.games.getGame({gameId:e})).game}catch(t){if(!(t instanceof na&&t.reason==="GAME_NOT_FOUND"))throw t}}var jt,Vo;async function Xs(e,t){let{tournamentId:o,mySeats:n,state:s,settings:r}=e;if(!(!n.length||!s.case||r.ladder)){o||(jt=new zt(e)),await jt?.follow(t);for await(let{games:i}of await g.inbox())jt?.notice(i),o&&(Vo=i.find(a=>a.tournamentId===o&&a.id!==e.id)),v()}}function er({settings:e,tournamentId:t}){let o=(r,i,a="")=>l`<a class="button ${a}" href=${i}>${r}</a>`;if(Vo)return{news:"Your next game is on",buttons:o("Open your next game",`?game=${Vo.id}`,"primary")};if(t)return{buttons:""};let{ladder:n}=e;if(n)return{buttons:o("Back to the ladder",`?ladder=${n}`,"primary")};let s=jt?.offer();return{...s,buttons:[s?.buttons,o("New game","./")]}}import{GameKind as ra,Proposal_Kind as Vt}from"./v1/client.js";var ia=300;function aa({kind:e,pause:t}){return e===Vt.DRAW?"a draw":e===Vt.TAKEBACK?"a takeback":e===Vt.PAUSE?`a pause of ${_e(t)}`:e===Vt.RESUME?"to end the pause":"to call the game off"}function tr({match:e,game:t,steps:o,mySeat:n,playing:s}){let{proposal:r}=t;if(!r){let{kind:d,seat:m}=o.at(-1).event;return d.case!=="answered"||d.value.accepted?void 0:{words:`${m===n?"You":T(t,m)} declined.`,buttons:""}}let i=r.agreed[0],c=`${i===n?"You propose":`${T(t,i)} proposes`} ${aa(r)}.`;if(!s||r.agreed.includes(n))return{words:`${c} Waiting for an answer.`,buttons:""};let p=[x("Accept",()=>e.answer(!0),"primary"),x("Decline",()=>e.answer(!1))];return{words:c,buttons:p,news:c}}function or({match:e,game:t,mySeat:o,playing:n}){if(!n)return"";let{kind:s,settings:r,state:i,tournamentId:a,pausedUntil:c,proposal:p}=t,d=r.clock||i.case==="custom"&&i.value.phaseDeadline,m=s!==ra.BATTLESHIP&&!r.rated&&!a,u=()=>e.propose("pause",{seconds:ia}),h=[!k(t).isCooperative&&x("Offer a draw",()=>e.propose("draw")),m&&x("Take back",()=>e.propose("takeback")),d&&!a&&!c&&x("Pause",u),c&&x("End the pause",()=>e.propose("resume")),!a&&x("Call off",()=>e.propose("abort"))],f=async()=>confirm("Give up this game?")&&e.resign({seat:o});return l`<div class="controls wraps ways-out">
    ${p?"":h.filter(Boolean)} ${x("Resign",f)}
  </div>`}var qt=class{steps;at;constructor(t){this.steps=t.filter(({game:o})=>o.state.case),this.at=this.steps.length-1}get sequence(){return this.steps[this.at].event.sequence}get link(){return new URL(`?game=${this.steps[0].game.id}&at=${this.sequence}`,location.href).href}stepsSoFar(){return this.steps.slice(0,this.at+1)}showEvent(t){let o=this.steps.findLastIndex(({event:n})=>n.sequence<=t);this.go(Math.max(0,o));for(let n of[".replay",".board :is(.grid, .map, .frame)"])document.querySelector(n)?.scrollIntoView({block:"nearest"})}go(t){this.steps[t]&&(this.at=t),v(),history.replaceState(null,"",this.link)}controls(t){let o=s=>s.target.valueAsNumber,n=s=>{this.at=o(s),v()};return l`<section class="card replay">
      <div class="controls">
        <button class="repeats" aria-label="Back" @click=${()=>this.go(this.at-1)}>‹</button>
        <input
          type="range"
          aria-label="Replay"
          max=${this.steps.length-1}
          .valueAsNumber=${this.at}
          @input=${n}
          @change=${s=>this.go(o(s))}
        />
        <button class="repeats" aria-label="Forward" @click=${()=>this.go(this.at+1)}>›</button>
      </div>
      <p><b>Step ${this.at+1} of ${this.steps.length}</b> ${this.steps[this.at].text}</p>
      ${t}
    </section>`}};var la=50;function nr(e){let t=({event:n,text:s,game:r})=>l`<li>${n.seat===void 0?"":X(r,n.seat)}<span>${s}</span></li>`,o=e.slice(-la).filter(({game:n,text:s})=>n.state.case&&s).reverse();return l`<section class="card story">
    <h3>Last moves</h3>
    <ol aria-live="polite" aria-label="Last moves" tabindex="0">
      ${ue(o,({event:n})=>n.sequence,t)}
    </ol>
  </section>`}var oe,Ae;async function sr(e){let t=(await g.games.getGame({gameId:e})).game,{match:o,steps:n}=await is(t);H(()=>da(o,n())),o.subscribe(v),o.chat().subscribe(v),o.getSnapshot().over||o.presence().subscribe(v);let s=await o.until(({over:r})=>r);s.state.case&&await Promise.all([ma(s),Xs(s,t.rematchId)])}async function ma(e){oe=new qt(await as(e)),Ae=new Ft(e),v();let t=Number(new URLSearchParams(location.search).get("at"));t&&(Ae.start(),oe.showEvent(t))}function pa(e){let t=oe?.stepsSoFar()??e,{game:o}=t.at(-1),n=o.state.case&&k(o).readyUpTo?.(o);return oe||!n?t:t.filter(({event:s})=>s.sequence<=n)}function da(e,t){let o=pa(t),{game:n}=o.at(-1),s=oe?e.getSnapshot():n,r=n.seat??-1,{out:i=!0,eliminated:a}=n.seats[r]??{},c=s.status===qo.PLAYING&&!i&&!a,p=xn(s),d={match:e,game:n,steps:o,mySeat:r,playing:c,pending:p,myTurn:s.status===qo.PLAYING&&wt(n)&&!p,isReviewed:!!Ae&&Ae.state!=="unasked",lesson:Ae?.lesson(n.sequence)},m=k(n),u=n.state.case&&m.board(d),h=s.over?er(s):tr(d),f=Ys(d,u?.scores),$=s.status===qo.WAITING;return{heading:m.title,news:h?.news??(s.myTurn&&!p||s.over?Se(s):""),whileOffline:s.serverTime&&!s.pausedUntil?"The clock runs on.":"",body:l`<article
      class=${n.kind===ca.CUSTOM?"custom":""}
      data-sequence=${n.sequence}
    >
      ${n.tournamentId&&l`<a class="back" href="?tournament=${n.tournamentId}">‹ Back to the tournament</a>`}
      ${at(n)?"":f} ${Js(s,d,u?.prompt,h)}
      ${oe?.controls(qs(Ae,oe))}
      <div class="play">
        <div class="board">${$?Ks(d):u?.main}</div>
        <aside>
          ${oe&&Ws(Ae,oe)} ${u?.side} ${u?nr(o):""}
          ${at(n)?f:""} ${ua(n,$)} ${Qs(e)}
          ${or(d)}
        </aside>
      </div>
    </article>`}}var ua=(e,t)=>l`<details class="card help" ?open=${t}>
    <summary>How to play</summary>
    ${k(e).help(e)} ${t?"":Uo(e)}
  </details>`;import{Tournament_Format as eo}from"./v1/client.js";import{Tournament_Status as wa}from"./v1/client.js";import{Pairing_Result as ne,Settings_Visibility as ga,Tournament_Format as ba,Tournament_Status as ya}from"./v1/client.js";var fa=20,ha=100,_=e=>e===R()?.id;function z({standings:e}){let t=new Map(e.map(({playerId:s,name:r})=>[s,r||"Unnamed"])),o=s=>s.normalize("NFKC").trim(),n=new Map;for(let s of t.values())n.set(o(s),(n.get(o(s))??0)+1);return s=>{let r=t.get(s)??"Unnamed";return n.get(o(r))===1?r:`${r} (${s.slice(-4)})`}}var Ue=class{rows=fa;of(t,o){let n=t.filter((i,a)=>a<this.rows||o(i)),s=()=>{this.rows+=ha,v()},r=n.length<t.length?l`<button @click=${s}>Show more</button>`:"";return{rows:n,more:r}}};var va={[ne.FIRST_WINS]:"1\u20130",[ne.SECOND_WINS]:"0\u20131",[ne.DRAW]:"\xBD\u2013\xBD",[ne.BOTH_LOSE]:"0\u20130",[ne.BYE]:"Bye"},Wt=({playerIds:e})=>e.some(_);function Yt({status:e},{result:t,gameId:o}){return va[t]??(o&&e===ya.RUNNING?"Live":"\u2013")}function Kt({settings:e},t){let o=e.visibility!==ga.PRIVATE||Wt(t);return t.gameId&&o?`?game=${t.gameId}`:void 0}function Jt(e,t){let o=t.setByOrganiser&&"The organiser set this result.";return[$a(e,t),o].filter(Boolean).join(" ")}function $a(e,t){let{result:o,forfeit:n,playerIds:s,round:r,number:i}=t,a=e.format===ba.KNOCKOUT;return o===ne.BOTH_LOSE?`${n?"Neither showed up":"Both lost"}${a?", so both are out":""}.`:n?`${z(e)(s[o===ne.FIRST_WINS?1:0])} made no move.`:a?o===ne.BYE?r===1?"The top seeds get the byes.":"No opponent is left.":o!==ne.DRAW?"":e.pairings.some(p=>p.round===r&&p.number<i&&p.playerIds.includes(s[0]))?"Drawn again, so the higher seed goes on.":"Drawn, so they play again.":""}var Wo=5,xa=["Final","Semi-finals","Quarter-finals"],rr=e=>e?rr(e-1).flatMap(t=>[t,2**e+1-t]):[1];function ir(e){let{standings:t,pairings:o,status:n}=e,s=Math.ceil(Math.log2(t.length)),r=new Map(t.map(m=>[m.seed,m])),i=rr(s).map(m=>r.get(m)),a=z(e),c=(m,u)=>{let h=2**(m-1),f=[2*u,2*u+1].map(b=>i.slice(b*h,(b+1)*h).find(w=>w&&w.tieBreak>=m)),$=o.filter(b=>b.round===m&&f.some(w=>b.playerIds[0]===w?.playerId)),A=m>e.round&&n===wa.RUNNING,y=b=>{if(!b)return l`<p><small>${A?"To be decided":"Nobody"}</small></p>`;let w=b.tieBreak>m?"winner":$.at(-1)?.result?"gone":"";return l`<p class=${_(b.playerId)?"mine":""}>
        <small class="seed" title="Seed">${b.seed}</small>
        <bdi class=${w}>${a(b.playerId)}</bdi>
      </p>`},P=b=>{let w=Yt(e,b).split("\u2013");return b.playerIds[0]!==f[0]?.playerId&&w.reverse(),l`<small class="game">
        <a href=${Kt(e,b)??S}>${w.join("\u2013")}</a>
        ${Jt(e,b)}
      </small>`};return l`<li>${f.map(y)} ${$.map(P)}</li>`},p=m=>{let u=xa[s-m]??`Round ${m}`;return l`<section aria-label=${u}>
      <h3>${u}</h3>
      <ol>
        ${N(2**(s-m)).map(h=>c(m,h))}
      </ol>
    </section>`},d=N(s+1).slice(Math.max(1,s+1-Wo));return l`<section class="card stack bracket">
    <h2>Bracket</h2>
    <div>${d.map(p)}</div>
    <small>
      The number by a name is its seed. Players are seeded by rating, and then in the order of
      joining, so that the top seeds meet last.
    </small>
  </section>`}import{Pairing_Result as ar,Tournament_Format as Qt,Tournament_Status as M}from"./v1/client.js";var Xt=({standings:e})=>e.find(t=>_(t.playerId)),lr=({pairings:e,round:t})=>e.findLast(o=>o.round===t&&o.playerIds.some(_));function Yo(e){let t=lr(e);return e.status===M.RUNNING&&t&&!t.result?t.gameId:""}var cr=({standings:e,format:t,rounds:o})=>e.filter(n=>n.rank===1&&!n.disqualified&&(t!==Qt.KNOCKOUT||n.tieBreak>o));function mr(e){let{status:t}=e,o=Xt(e),n=Yo(e),r=t===M.FINISHED?`over ${o&&cr(e).includes(o)?"won":""}`:n?"due":"",a=o&&!o.withdrawn&&!Zt(e)&&[M.OPEN,M.RUNNING].includes(t),c=async()=>{!(t===M.OPEN)&&!confirm("Leave for good, and lose any game that you have left?")||await V(()=>g.tournaments.leaveTournament({tournamentId:e.id}))};return l`<section class="card banner ${r}">
    <div aria-live="polite">
      <h2 id="status">${ka(e)}</h2>
      <p id="prompt">${Ta(e)} ${Sa(e)}</p>
    </div>
    <div class="controls">
      ${n&&l`<a class="button primary" href="?game=${n}">Open your game</a>`}
      ${a?l`<button @click=${c}>Leave</button>`:""}
    </div>
  </section>`}function ka(e){let{status:t,round:o,rounds:n,nextRoundTime:s}=e;if(t===M.OPEN)return"Open to join";if(t===M.RUNNING&&s)return`Break after round ${o} of ${n}`;if(t===M.RUNNING)return`Round ${o} of ${n}`;if(t===M.CANCELLED)return"Called off";let[r,...i]=cr(e);return r?i.length?`${i.length+1} share first place`:_(r.playerId)?"You won":`${z(e)(r.playerId)} won`:"Finished, with no winner"}function Ta(e){let{status:t,startTime:o,standings:n}=e,s=Xt(e);if(t===M.OPEN){let a=o?`on ${Q(o)}`:"when its organiser says";return`${s?"You are in. ":""}It starts ${a}${s?", and your game will show here":""}.`}if(t===M.CANCELLED)return"No more games will be played.";if(t===M.FINISHED)return s?`${Zt(e)} You finished in place ${s.rank} of ${n.length}.`:"It is over.";if(!s)return"It has started. You are watching.";if(s.disqualified)return"You were disqualified, and are watching the rest.";if(s.withdrawn)return"You have left, and are watching the rest.";if(Zt(e))return`${Zt(e)} You are watching the rest.`;let r=lr(e);return r?r.result===ar.BYE?"You have a bye, so no game in this round.":r.result&&e.format===Qt.KNOCKOUT?"You go on to the next round.":r.result?"Your game is over. If you have another, it will show here.":`You play ${z(e)(r.playerIds.find(a=>!_(a)))}. ${r.gameId?"The game has begun.":"The game is about to start."}`:"You have no game in this round."}var Sa=({status:e,round:t,nextRoundTime:o})=>e===M.RUNNING&&o?`Round ${t+1} starts on ${Q(o)}.`:"";function Zt(e){let t=e.pairings.findLast(s=>s.playerIds.some(_));if(e.format!==Qt.KNOCKOUT||!t?.result||Xt(e).tieBreak>t.round)return"";let o=`in round ${t.round}`;return t.result===ar.BOTH_LOSE?`You and your opponent both went out ${o}.`:`You were knocked out by ${z(e)(t.playerIds.find(s=>!_(s)))} ${o}.`}function Ra({status:e,format:t,round:o,rounds:n,nextRoundTime:s}){let r=s?o:o-1;return e===M.RUNNING?t===Qt.SWISS&&2*r<n:e===M.OPEN}function pr(e){return!Ra(e)||Xt(e)?"":l`<form class="card row" @submit=${B(async o=>{await g.signIn(o("name")),await g.tournaments.joinTournament({tournamentId:e.id})})}>
    ${G()} <button class="primary">Join</button>
  </form>`}import{Pairing_Result as dr}from"./v1/client.js";var Aa=new Ue,ur;function fr(e){let{round:t,pairings:o}=e;if(!t)return"";let n=ur??t,s=z(e),r=o.filter(({round:d})=>d===n),{rows:i,more:a}=Aa.of(r,Wt),c=d=>{let m=()=>{ur=d===t?void 0:d,v()},u=`Round ${d}`;return l`<button aria-label=${u} aria-pressed=${d===n} @click=${m}>
      ${d}
    </button>`},p=d=>{let{playerIds:m,result:u}=d,h=(f,$)=>l`<bdi class=${u===$?"winner":""}>${f&&s(f)}</bdi>`;return l`<li class=${Wt(d)?"mine":""}>
      <a href=${Kt(e,d)??S}>
        ${h(m[0],dr.FIRST_WINS)} <b>${Yt(e,d)}</b>
        ${h(m[1],dr.SECOND_WINS)}
      </a>
      <small>${Jt(e,d)}</small>
    </li>`};return l`<section class="card stack rounds">
    <div class="controls wraps">
      <h2>Round</h2>
      ${N(t).map(d=>c(d+1))}
    </div>
    <ol>
      ${ue(i,({number:d})=>d,p)}
    </ol>
    ${a}
  </section>`}import{Tournament_Format as hr}from"./v1/client.js";var Pa={[hr.ROUND_ROBIN]:"Ties go by the points of the players beaten, and half of those drawn with.",[hr.SWISS]:"Ties go by the points of all the players met."},Ea=new Ue;function gr(e){let t=z(e),{rows:o,more:n}=Ea.of(e.standings,({playerId:a})=>_(a)),s=({playerId:a,withdrawn:c,disqualified:p})=>l`<bdi class=${c?"gone":""}>${t(a)}</bdi>
      ${_(a)?l`<small>you</small>`:""}
      ${c?l`<small>${p?"disqualified":"left"}</small>`:""}`;if(!e.round)return l`<section class="card stack entrants">
      <h2>${o.length?I(e.standings.length,"player"):"No players yet"}</h2>
      <ul>
        ${o.map(a=>l`<li class=${_(a.playerId)?"mine":""}>${s(a)}</li>`)}
      </ul>
      ${n}
    </section>`;let r=Pa[e.format],i=a=>l`<tr class=${_(a.playerId)?"mine":""}>
      <td>${a.rank}</td>
      <th scope="row">${s(a)}</th>
      <td>${r?l`<b>${a.points}</b>`:a.seed}</td>
      <td>${a.wins}–${a.draws}–${a.losses}</td>
      ${r&&l`<td>${a.tieBreak}</td>`}
    </tr>`;return l`<section class="card stack standings">
    <h2>Standings</h2>
    <table>
      <tr>
        <th aria-label="Rank">#</th>
        <th>Player</th>
        <th>${r?"Points":"Seed"}</th>
        <th><abbr title="Won, drawn, lost">W–D–L</abbr></th>
        ${r&&l`<th>Ties</th>`}
      </tr>
      ${o.map(i)}
    </table>
    ${n} <small>${r??"Players are ranked by the round that they reach."}</small>
  </section>`}var Oa={[eo.ROUND_ROBIN]:"Round robin: everyone meets everyone",[eo.SWISS]:"Swiss: players on like points meet",[eo.KNOCKOUT]:"Knockout: the winner goes on"};async function br(e){for await(let t of await g.tournament(e))H(()=>La(t))}function La(e){let{name:t,format:o,settings:n,round:s}=e,{icon:r,title:i}=k(e),a=o===eo.KNOCKOUT&&s>0,c=a&&e.rounds<=Wo;return{heading:t,news:Yo(e)&&"Your game is on",body:l`<article class="tournament">
      <section class="about">
        ${r}
        <div>
          <h2>${i} tournament</h2>
          <small>${Oa[o]}</small>
        </div>
      </section>
      ${mr(e)} ${Ge(n)} ${pr(e)}
      ${a?ir(e):""}
      <div class="tables">${gr(e)} ${c?"":fr(e)}</div>
    </article>`}}var Na={game:sr,tournament:br,ladder:vs,account:wn};async function Ia(){await g.signIn(),await ys();let e=new URLSearchParams(location.search);for(let[t,o]of Object.entries(Na)){let n=e.get(t);if(n!==null)return o(n)}return Ds()}bn();g.subscribe(v);await V(Ia)||H(()=>({body:l`<section class="card">
      <h2>This page cannot be shown</h2>
      <p><a href="./">Go to the lobby</a></p>
    </section>`}));
/*! Bundled license information:

lit-html/lit-html.js:
lit-html/directive.js:
lit-html/directives/repeat.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directive-helpers.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/keyed.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/class-map.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
