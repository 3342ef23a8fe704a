// On Node a port is an emitter too, and closing one end closes the other.
const {port1,port2}=new MessageChannel();
port2.on("message",m=>{console.log("on",m);Promise.resolve().then(()=>console.log("job"));process.nextTick(()=>console.log("tick"))});
port2.once("message",m=>console.log("once",m));
port2.addEventListener("message",e=>console.log("event",e.data));
port2.on("close",()=>console.log("closed"));
port1.postMessage({a:1});port1.postMessage(2);port1.close();port1.postMessage(3);
setImmediate(()=>console.log("immediate"));
