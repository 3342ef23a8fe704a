// phantomjs phantom.js URL SELECTOR: prints the text of that element once the page has one.
/* global phantom */
var args = require("system").args;
var page = require("webpage").create();

function end(text, status) {
  console.log(text);
  phantom.exit(status);
}

page.onError = page.onCallback = function (message) {
  end(message, 1);
};
// page.onError misses an error that is thrown again.
page.onInitialized = function () {
  page.evaluate(function () {
    window.onerror = function (message) {
      window.callPhantom(message);
    };
  });
};
page.open(args[1]);
setInterval(function () {
  var found = page.evaluate(function (selector) {
    var element = document.querySelector(selector);
    return element && [element.textContent];
  }, args[2]);
  if (found) end(found[0], 0);
}, 20);
