// Runs the WebAssembly away from the page's own thread. The first message holds the engine and the
// pack; each later one is a request, and they are answered in order.
import {startInstance} from './instance.js';

/**
 * @param {string} base64
 * @param {CompressionFormat} format
 */
function unpack(base64, format) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  // WebKit lets no worker of a local file read a Blob, so the stream is made by hand.
  const packed = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  return new Response(packed.pipeThrough(new DecompressionStream(format))).arrayBuffer();
}

/** @param {{engine: string, pack: string}} parts */
async function load(parts) {
  const module = await WebAssembly.compile(await unpack(parts.engine, 'gzip'));
  return startInstance(module, new Uint8Array(await unpack(parts.pack, 'deflate')));
}

self.onmessage = (first) => {
  const loading = load(first.data);
  self.onmessage = async ({data}) => {
    try {
      self.postMessage({json: (await loading)(data)});
    } catch (error) {
      self.postMessage({crash: String(error)});
    }
  };
};
