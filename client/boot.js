// Runs inline, before the page's modules, for when those cannot: the browser is too old for them,
// or an upgrade has taken their files away. Old browsers must parse it, so it is ES5,
// without the trailing commas that Prettier would add.
// prettier-ignore
(function () {
  var FETCHES_PER_FILE = 8;
  /** For each version of the page: after every file was found, and while some are still missing. */
  var MAX_RELOADS = { found: 6, missing: 2 };
  var RELOADS_REMEMBERED_MS = 5 * 60 * 1000;
  var isRecovering = false;

  /** Shows one of the sentences in fallbacks.html, unless the page has a screen after all. */
  function say(id) {
    function show() {
      if (!document.querySelector('main')) document.getElementById(id).hidden = false;
    }
    if (document.readyState === 'loading') addEventListener('DOMContentLoaded', show);
    else show();
  }

  /** The last features to reach the browsers that cli/project/page-config.ts names. */
  function isRecentEnough() {
    return Boolean(
      Array.prototype.toSorted &&
      window.AbortSignal &&
      AbortSignal.timeout &&
      window.CSS.supports('selector(:has(a))') &&
      window.CSS.supports('container-type', 'size')
    );
  }

  /** In a fleet of two versions only some processes have a file. Once found, it is cached. */
  function fetchAgain(address, triesLeft) {
    return fetch(address).then(function (response) {
      if (response.ok) return response.blob();
      return triesLeft > 1 && fetchAgain(address, triesLeft - 1);
    });
  }

  /** Throws where storage is blocked: without a count, reloading could go on for ever. */
  function countReload(limit) {
    var key = 'coinop.reloads ' + document.querySelector('script[src]').src;
    var now = Date.now();
    var recent = JSON.parse(window.sessionStorage.getItem(key) || '[]').filter(
      function (at) {
        return now - at < RELOADS_REMEMBERED_MS;
      }
    );
    if (recent.length >= limit) throw new Error('Reloading does not help.');
    window.sessionStorage.setItem(key, JSON.stringify(recent.concat(now)));
  }

  function reload(bodies) {
    // A reload while the server is away would leave the browser's own error page.
    return fetch(document.baseURI, { method: 'HEAD', cache: 'no-store' }).then(function (response) {
      if (!response.ok) throw new Error('The server is away.');
      countReload(bodies.every(Boolean) ? MAX_RELOADS.found : MAX_RELOADS.missing);
      location.reload();
    });
  }

  function recover() {
    if (isRecovering) return;
    isRecovering = true;
    var files = performance.getEntriesByType('resource').filter(function (file) {
      return file.name.indexOf(document.baseURI + 'assets/') === 0;
    });
    Promise.all(
      files.map(function (file) {
        return fetchAgain(file.name, FETCHES_PER_FILE);
      })
    )
      .then(reload)
      .catch(function () {
        isRecovering = false;
        say('not-loaded');
      });
  }

  if (!isRecentEnough()) {
    document.documentElement.setAttribute('data-too-old', '');
    return say('too-old');
  }
  addEventListener('vite:preloadError', recover);
  addEventListener(
    'error',
    function (event) {
      if (/^(SCRIPT|LINK)$/.test(event.target.tagName)) recover();
    },
    true
  );
})();
