// binding:decompress: zlib's and Brotli's decoders, a bounded piece at a time, so that a small
// input cannot fill the memory.
#include <brotli/decode.h>
#include <zlib.h>

#include "host/bindings.h"

enum { PIECE_SIZE = 64 * 1024 };

typedef struct {
  BrotliDecoderState *brotli;  // NULL for zlib
  z_stream zlib;
} Decoder;

typedef struct {
  const uint8_t *input;
  size_t input_left;
  uint8_t *output;
  size_t output_left;
  bool has_ended;
  const char *code, *problem;  // NULL unless the input is bad
} Step;

static JSClassID decoder_class;

static void step_brotli(BrotliDecoderState *brotli, Step *step) {
  BrotliDecoderResult result = BrotliDecoderDecompressStream(
      brotli, &step->input_left, &step->input, &step->output_left, &step->output, NULL);
  step->has_ended = result == BROTLI_DECODER_RESULT_SUCCESS;
  if (result != BROTLI_DECODER_RESULT_ERROR) return;
  step->code = BrotliDecoderErrorString(BrotliDecoderGetErrorCode(brotli));
  step->problem = "Decompression failed";
}

static void step_zlib(z_stream *zlib, Step *step) {
  zlib->next_in = (uint8_t *)step->input;
  zlib->avail_in = step->input_left;
  zlib->next_out = step->output;
  zlib->avail_out = step->output_left;
  int status = inflate(zlib, Z_SYNC_FLUSH);
  step->input_left = zlib->avail_in;
  step->output_left = zlib->avail_out;
  step->has_ended = status == Z_STREAM_END;
  if (status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR) return;
  step->code = status == Z_NEED_DICT ? "Z_NEED_DICT" : "Z_DATA_ERROR";
  step->problem = zlib->msg ? zlib->msg : zError(status);
}

static NATIVE(decode) {
  static uint8_t piece[PIECE_SIZE];
  Decoder *decoder = JS_GetOpaque(self, decoder_class);
  Bytes input = bytes_of(ctx, argv[0]);
  Step step = {(const uint8_t *)input.data, input.length, piece, .output_left = sizeof piece};
  if (decoder->brotli) {
    step_brotli(decoder->brotli, &step);
  } else {
    step_zlib(&decoder->zlib, &step);
  }
  if (step.code) {
    JSValue error = JS_NewError(ctx);
    define_hidden(ctx, error, "message", JS_NewString(ctx, step.problem));
    JS_DefinePropertyValueStr(ctx, error, "code", JS_NewString(ctx, step.code), JS_PROP_C_W_E);
    return JS_Throw(ctx, error);
  }
  return array_of(ctx, bytes_new(ctx, piece, sizeof piece - step.output_left),
                  JS_NewInt64(ctx, (int64_t)(input.length - step.input_left)),
                  JS_NewBool(ctx, step.has_ended));
}

// The formats are zlib's window sizes, which is how it tells them apart.
enum { BROTLI = 0, ZLIB = MAX_WBITS, RAW_DEFLATE = -MAX_WBITS, GZIP = MAX_WBITS + 16 };

static NATIVE(new_decoder) {
  int format = integer_of(ctx, argv[0]);
  Decoder *decoder = heap_zeroed(sizeof *decoder);
  if (format == BROTLI) decoder->brotli = BrotliDecoderCreateInstance(NULL, NULL, NULL);
  if (format == BROTLI ? !decoder->brotli : inflateInit2(&decoder->zlib, format) != Z_OK) {
    heap_exhausted();
  }
  JSValue object = JS_NewObjectClass(ctx, decoder_class);
  JS_SetOpaque(object, decoder);
  return object;
}

static void decoder_free(JSRuntime *engine MAYBE_UNUSED, JSValue object) {
  Decoder *decoder = JS_GetOpaque(object, decoder_class);
  if (decoder->brotli) {
    BrotliDecoderDestroyInstance(decoder->brotli);
  } else {
    inflateEnd(&decoder->zlib);
  }
  heap_free(decoder);
}

JSValue decompress_binding(JSContext *ctx) {
  static const JSClassDef CLASS = {"Decoder", .finalizer = decoder_free};
  static const JSCFunctionListEntry METHODS[] = {JS_CFUNC_DEF("decode", 1, decode)};
  static const JSCFunctionListEntry ENTRIES[] = {
      JS_CFUNC_DEF("newDecoder", 1, new_decoder), JS_PROP_INT32_DEF("BROTLI", BROTLI, 0),
      JS_PROP_INT32_DEF("GZIP", GZIP, 0),         JS_PROP_INT32_DEF("RAW_DEFLATE", RAW_DEFLATE, 0),
      JS_PROP_INT32_DEF("ZLIB", ZLIB, 0),
  };
  class_define(ctx, &decoder_class, &CLASS, METHODS, COUNT_OF(METHODS));
  return object_with(ctx, ENTRIES, COUNT_OF(ENTRIES));
}
