// binding:crypto: hashes and HMAC from Mbed TLS, and random bytes from the kernel.
#include <mbedtls/constant_time.h>
#include <mbedtls/md.h>
#include <uv.h>

#include "host/bindings.h"

typedef struct {
  mbedtls_md_context_t state;
  const mbedtls_md_info_t *algorithm;
  bool has_key;
} Hash;

static JSClassID hash_class;

static Hash *hash_attach(JSValueConst object, const mbedtls_md_info_t *algorithm, bool has_key) {
  Hash *hash = heap_alloc(sizeof *hash);
  *hash = (Hash){.algorithm = algorithm, .has_key = has_key};
  mbedtls_md_init(&hash->state);
  if (mbedtls_md_setup(&hash->state, algorithm, has_key) != 0) heap_exhausted();
  JS_SetOpaque(object, hash);
  return hash;
}

static void hash_free(JSRuntime *engine MAYBE_UNUSED, JSValue object) {
  Hash *hash = JS_GetOpaque(object, hash_class);
  mbedtls_md_free(&hash->state);
  heap_free(hash);
}

static NATIVE(new_hash) {
  const char *name = JS_ToCString(ctx, argv[0]);
  if (!name) return JS_EXCEPTION;
  const mbedtls_md_info_t *algorithm = mbedtls_md_info_from_string(name);
  JS_FreeCString(ctx, name);
  if (!algorithm) return JS_ThrowTypeError(ctx, "this build of Mbed TLS lacks the hash");
  JSValue object = JS_NewObjectClass(ctx, hash_class);
  Hash *hash = hash_attach(object, algorithm, !JS_IsUndefined(argv[1]));
  if (hash->has_key) {
    Bytes key = bytes_of(ctx, argv[1]);
    mbedtls_md_hmac_starts(&hash->state, (const uint8_t *)key.data, key.length);
  } else {
    mbedtls_md_starts(&hash->state);
  }
  return object;
}

static NATIVE(update) {
  Hash *hash = JS_GetOpaque(self, hash_class);
  Bytes bytes = bytes_of(ctx, argv[0]);
  (hash->has_key ? mbedtls_md_hmac_update : mbedtls_md_update)(
      &hash->state, (const uint8_t *)bytes.data, bytes.length);
  return JS_UNDEFINED;
}

static NATIVE(digest) {
  Hash *hash = JS_GetOpaque(self, hash_class);
  uint8_t sum[MBEDTLS_MD_MAX_SIZE];
  (hash->has_key ? mbedtls_md_hmac_finish : mbedtls_md_finish)(&hash->state, sum);
  return bytes_new(ctx, sum, mbedtls_md_get_size(hash->algorithm));
}

static NATIVE(copy) {
  const Hash *original = JS_GetOpaque(self, hash_class);
  JSValue object = JS_NewObjectClass(ctx, hash_class);
  mbedtls_md_clone(&hash_attach(object, original->algorithm, false)->state, &original->state);
  return object;
}

static NATIVE(are_equal) {
  Bytes a = bytes_of(ctx, argv[0]), b = bytes_of(ctx, argv[1]);
  return JS_NewBool(ctx, a.length == b.length && mbedtls_ct_memcmp(a.data, b.data, a.length) == 0);
}

static NATIVE(fill_randomly) {
  Bytes bytes = bytes_of(ctx, argv[0]);
  int status = uv_random(NULL, NULL, bytes.data, bytes.length, 0, NULL);
  return status < 0 ? throw_errno(ctx, -status, "getrandom", NULL) : JS_UNDEFINED;
}

JSValue crypto_binding(JSContext *ctx) {
  static const JSClassDef CLASS = {"Hash", .finalizer = hash_free};
  static const JSCFunctionListEntry METHODS[] = {
      JS_CFUNC_DEF("update", 1, update),
      JS_CFUNC_DEF("digest", 0, digest),
      JS_CFUNC_DEF("copy", 0, copy),
  };
  static const JSCFunctionListEntry FUNCTIONS[] = {
      JS_CFUNC_DEF("newHash", 2, new_hash),
      JS_CFUNC_DEF("areEqual", 2, are_equal),
      JS_CFUNC_DEF("fillRandomly", 1, fill_randomly),
  };
  class_define(ctx, &hash_class, &CLASS, METHODS, COUNT_OF(METHODS));
  return object_with(ctx, FUNCTIONS, COUNT_OF(FUNCTIONS));
}
