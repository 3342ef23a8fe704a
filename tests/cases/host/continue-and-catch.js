// Under `unwait run`, `continue` and `catch` are rewritten in code with no async too.
const fs=[], show=(n)=>console.log(n, fs.splice(0).map(f=>f()).join());
function plain(){
  for(let i=0;i<3;i++){fs.push(()=>i);if(i<2)continue
  ;[0]}
  show("plain");
  for(let i=0;i<3;i++)if(fs.push(()=>i))continue;else break;
  show("bare");
  a:b:for(let i=0;i<3;i++)c:for(let j=0;j<3;j++){fs.push(()=>`${i}${j}`);if(j==0)continue c;if(i==0)continue a
  continue /* c */ b}
  show("labels");
  for /* c */ ( let [i]=[0];i<3;i++){fs.push(()=>i);for(const x of [1,2])continue;switch(i){case 0:continue}try{continue}finally{fs.push(()=>-i)}}
  show("nested");
  for(let i=0;i<2;i++){fs.push(()=>i);continue
  (0)
  }
  show("asi");
  const o={continue(){return 1},catch(e){return e},continue2:0};
  for(let i=0;i<2;i++)fs.push(()=>o.continue()+o.catch(i)); show("names");
}
plain();
(async()=>{
  for(let i=0;i<3;i++){fs.push(()=>i);if(i==0)continue;await 0;if(i==1)continue;} show("async");
  outer:for(let i=0;i<3;i++)for await(const x of [1,2]){fs.push(()=>i);continue outer} show("for await");
  outer:for(let i=0;i<3;i++)for(const x of await [1,2]){fs.push(()=>i);continue outer} show("subject");
  for(let x of await [1,2]){fs.push(()=>x);continue} for(let k in {a:1}){fs.push(()=>k);await 0;continue} show("of and in");
  for(let i=0;i<3;i++){await using r={async [Symbol.asyncDispose](){fs.push(()=>i)}};continue} show("using");
  try{await 0;null.x}catch(yield){using q=null;async function z(){};await 0;console.log(yield.stack.split(":")[0])}
  try{null.x}catch({message}){console.log(typeof message)}
  try{null.x}catch(e){async function z(){};console.log(e.stack.split(":")[0],z.name)}
  try{null.x}catch(e){}
  try{null.x}catch{console.log("none")}
})();
