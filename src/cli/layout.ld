/* Keeps what a small program needs of the executable together, by moving the rest to the end.
   Linux maps a file 64 KB at a time, so scattered code costs memory and start-up time for all that
   lies between. A name that is missing or out of date here costs only that.

   A section goes to the first pattern that matches. QuickJS has one for each function. To see what
   a run touches: perf record -e page-faults -c 1 -d unwait run FILE; perf script -F addr,ip,sym */

/* The exceptions to the patterns further down. */
SECTIONS {
  .text.common : {
    *libquickjs.a:(
      .text.js_array_constructor .text.js_array_every .text.js_array_finalizer
      .text.js_array_iterator_* .text.js_array_push
      .text.js_map_constructor .text.js_map_get .text.js_map_has .text.js_map_set
      .text.js_object_assign .text.js_object_create .text.js_object_defineProperty
      .text.js_object_getOwnPropertyDescriptor .text.js_object_has_name*
      .text.js_object_isExtensible .text.js_object_seal
      .text.js_string_concat .text.js_string_define_own_property
      .text.js_string_find_invalid_codepoint .text.js_string_includes .text.js_string_indexOf
      .text.js_string_memcmp .text.js_string_slice .text.js_string_toWellFormed
      .text.js_is_regexp)
    *libjansson.a:memory.o(.text)
    *libuv*.a:uv-common.*(.text)
    *libuv*.a:proctitle.*(.text)
    *libuv*.a:signal.*(.text)
    *libuv*.a:threadpool.*(.text)
  }
} INSERT BEFORE .text;

SECTIONS {
  .text.rare : {
    *libquickjs.a:quickjs.o(
      .text.js_array_* .text.js_map_* .text.js_object_* .text.js_string_* .text.js_set_*
      .text.js_atomics_* .text.js_bigint_* .text.js_dataview_* .text.*_date* .text.js_Date_parse
      .text.js_finrec_* .text.js_global_*code* .text.js_global_*escape .text.*js_iterator_*
      .text.*json* .text.JS_JSON* .text.js_math_* .text.js_number_* .text.js_print_*
      .text.js_proxy_* .text.js_reflect_* .text.*regexp* .text.js_typed_array_* .text.js_TA_*
      .text.js_weakref_* .text.js_async_* .text.*promise* .text.*odule* .text.*export*
      .text.js_dynamic_import* .text.*MemoryUsage .text.JS_Write* .text.unlikely.*)
    *libquickjs.a:libregexp.o(.text .text.*)
    *libquickjs.a:libunicode.o(.text .text.*)
    *libjansson.a:(.text)
    *libuv*.a:(.text)

    /* The other commands, and source maps. */
    */batch/*(.text) */views/*(.text) */explore.c.o(.text) */inspect.c.o(.text) */lower.c.o(.text)
    */trace.c.o(.text) *:inspect*(.text) *:*map_*(.text) *:source_map*(.text) *:mappings.*(.text)
    *:tokens.*(.text) *:states.*(.text) *:parse_errors.*(.text)
    *libunwait_runtime.a:chance*(.text) *libunwait_runtime.a:child.*(.text)
    *libunwait_runtime.a:describe.*(.text) *libunwait_runtime.a:recorder.*(.text)
    *libunwait_runtime.a:search.*(.text) *libunwait_runtime.a:curl.*(.text)
    *libunwait_runtime.a:fs.*(.text) *libunwait_runtime.a:sockets.*(.text)
    *libunwait_runtime.a:spawn.*(.text) *libunwait_runtime.a:system.*(.text)
  }
} INSERT AFTER .text;

SECTIONS {
  .rodata.common : {
    *(.rodata.script.console .rodata.script.internal.loader .rodata.script.internal.sources)
  }
} INSERT BEFORE .rodata;

SECTIONS {
  .rodata.rare : {
    *libquickjs.a:libunicode.o(.rodata)
    *(.rodata.script.*)
    */pages.c.o(.rodata .rodata.*)
    *:helper_scripts.*(.rodata .rodata.*)
    *libuv*.a:(.rodata .rodata.*)
  }
} INSERT AFTER .rodata;
