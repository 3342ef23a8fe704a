// Directives stay first in the file, with or without semicolons.
'use client'
"use strict"
main()
async function main() { console.log(await (function () { return typeof this })()) }
