// binding:http_parser: llhttp, the parser in Node. A run stops at the end of a message and returns
// what it found, so no JavaScript is called from inside the parser.
#include <llhttp.h>

#include "host/bindings.h"

typedef struct {
  llhttp_t llhttp;
  JSContext *ctx;
  // The URL or the status text, then each name and value after a newline: Latin-1, as UTF-8.
  HeapList(char) lines;
  size_t head_size, max_head_size;
  bool is_in_name;
  // The rest belongs to one run.
  bool skips_body;
  JSValue found;
  char *body;
  size_t body_size;
} Parser;

static JSClassID parser_class;

static void report(Parser *parser, const char *name, JSValue value) {
  JS_DefinePropertyValueStr(parser->ctx, parser->found, name, value, JS_PROP_C_W_E);
}

static void report_lines(Parser *parser, const char *name) {
  const char *text = parser->lines.count ? parser->lines.items : "";
  report(parser, name, JS_NewStringLen(parser->ctx, text, parser->lines.count));
  parser->lines.count = 0;
  parser->head_size = 0;
}

static int on_text(llhttp_t *llhttp, const char *text, size_t length) {
  Parser *parser = llhttp->data;
  parser->head_size += length;
  if (parser->head_size >= parser->max_head_size) {
    llhttp_set_error_reason(llhttp, "Header overflow");
    return HPE_USER;
  }
  for (size_t i = 0; i < length; i++) {
    uint8_t code = text[i];
    if (code >= 0x80) heap_push(&parser->lines, (char)(0xc0 | code >> 6));
    heap_push(&parser->lines, (char)(code >= 0x80 ? code & 0xbf : code));
  }
  return 0;
}

static int on_name(llhttp_t *llhttp, const char *text, size_t length) {
  Parser *parser = llhttp->data;
  if (!parser->is_in_name) heap_push(&parser->lines, '\n');
  parser->is_in_name = true;
  return on_text(llhttp, text, length);
}

static int on_name_complete(llhttp_t *llhttp) {
  Parser *parser = llhttp->data;
  heap_push(&parser->lines, '\n');
  parser->is_in_name = false;
  return 0;
}

static int on_message_begin(llhttp_t *llhttp) {
  report(llhttp->data, "begins", JS_TRUE);
  return 0;
}

static int on_head_complete(llhttp_t *llhttp) {
  Parser *parser = llhttp->data;
  JSContext *ctx = parser->ctx;
  report_lines(parser, "head");
  report(parser, "method", JS_NewString(ctx, llhttp_method_name(llhttp->method)));
  report(parser, "status", JS_NewInt32(ctx, llhttp->status_code));
  report(parser, "major", JS_NewInt32(ctx, llhttp->http_major));
  report(parser, "minor", JS_NewInt32(ctx, llhttp->http_minor));
  report(parser, "upgrades", JS_NewBool(ctx, llhttp->upgrade));
  report(parser, "keepsAlive", JS_NewBool(ctx, llhttp_should_keep_alive(llhttp)));
  return parser->skips_body;
}

static int on_body(llhttp_t *llhttp, const char *bytes, size_t length) {
  Parser *parser = llhttp->data;
  memcpy(parser->body + parser->body_size, bytes, length);
  parser->body_size += length;
  return 0;
}

static int on_message_complete(llhttp_t *llhttp) {
  report_lines(llhttp->data, "trailers");
  return HPE_PAUSED;
}

static void report_status(Parser *parser, llhttp_errno_t status) {
  JSContext *ctx = parser->ctx;
  if (status == HPE_PAUSED) llhttp_resume(&parser->llhttp);
  if (status == HPE_PAUSED_UPGRADE) llhttp_resume_after_upgrade(&parser->llhttp);
  if (status == HPE_OK || status == HPE_PAUSED || status == HPE_PAUSED_UPGRADE) return;
  const char *code = status == HPE_USER ? "HPE_HEADER_OVERFLOW" : llhttp_errno_name(status);
  report(parser, "code", JS_NewString(ctx, code));
  report(parser, "reason", JS_NewString(ctx, llhttp_get_error_reason(&parser->llhttp)));
}

static NATIVE(parse) {
  Parser *parser = JS_GetOpaque(self, parser_class);
  Bytes input = bytes_of(ctx, argv[0]);
  parser->skips_body = integer_of(ctx, argv[1]);
  parser->found = JS_NewObjectProto(ctx, JS_NULL);
  parser->body = heap_alloc(input.length + 1);
  parser->body_size = 0;
  llhttp_errno_t status = llhttp_execute(&parser->llhttp, input.data, input.length);
  const char *end =
      status == HPE_OK ? input.data + input.length : llhttp_get_error_pos(&parser->llhttp);
  report(parser, "used", JS_NewInt64(ctx, end - input.data));
  if (parser->body_size) report(parser, "body", bytes_new(ctx, parser->body, parser->body_size));
  heap_free(parser->body);
  report_status(parser, status);
  return parser->found;
}

static NATIVE(finish) {
  Parser *parser = JS_GetOpaque(self, parser_class);
  parser->found = JS_NewObjectProto(ctx, JS_NULL);
  report_status(parser, llhttp_finish(&parser->llhttp));
  return parser->found;
}

static NATIVE(new_parser) {
  static const llhttp_settings_t SETTINGS = {
      .on_message_begin = on_message_begin,
      .on_url = on_text,
      .on_status = on_text,
      .on_header_field = on_name,
      .on_header_field_complete = on_name_complete,
      .on_header_value = on_text,
      .on_headers_complete = on_head_complete,
      .on_body = on_body,
      .on_message_complete = on_message_complete,
  };
  Parser *parser = heap_alloc(sizeof *parser);
  *parser = (Parser){.ctx = ctx, .max_head_size = integer_of(ctx, argv[1])};
  llhttp_init(&parser->llhttp, integer_of(ctx, argv[0]) ? HTTP_REQUEST : HTTP_RESPONSE, &SETTINGS);
  parser->llhttp.data = parser;
  JSValue object = JS_NewObjectClass(ctx, parser_class);
  JS_SetOpaque(object, parser);
  return object;
}

static void parser_free(JSRuntime *engine MAYBE_UNUSED, JSValue object) {
  Parser *parser = JS_GetOpaque(object, parser_class);
  heap_free(parser->lines.items);
  heap_free(parser);
}

JSValue http_parser_binding(JSContext *ctx) {
  static const JSClassDef CLASS = {"HttpParser", .finalizer = parser_free};
  static const JSCFunctionListEntry METHODS[] = {
      JS_CFUNC_DEF("parse", 2, parse),
      JS_CFUNC_DEF("finish", 0, finish),
  };
#define METHOD_NAME(number, name, text) " " #text
  static const JSCFunctionListEntry ENTRIES[] = {
      JS_CFUNC_DEF("newParser", 2, new_parser),
      JS_PROP_STRING_DEF("METHODS", HTTP_METHOD_MAP(METHOD_NAME), 0),
  };
  class_define(ctx, &parser_class, &CLASS, METHODS, COUNT_OF(METHODS));
  return object_with(ctx, ENTRIES, COUNT_OF(ENTRIES));
}
