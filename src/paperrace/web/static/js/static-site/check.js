/** A plain script, for where the modules cannot even be loaded: an old browser, or a file on disk. */

(function () {
  const isOnDisk = location.protocol === "file:";
  const note = document.getElementById(isOnDisk ? "on-disk" : "too-old");
  if (note && (isOnDisk || !("findLast" in Array.prototype))) note.hidden = false;
})();
