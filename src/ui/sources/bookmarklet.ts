/**
 * Runs in the page being read, so it may use nothing from outside itself. It sends the selection, or all that the
 * page shows, in the fragment of Ibid's address: no server sees that, and no site's policy blocks it.
 */
async function sendPage(app: string): Promise<void> {
  const copy = document.documentElement.cloneNode(true) as HTMLElement;
  const copies = copy.querySelectorAll('body *');
  document.querySelectorAll('body *').forEach((element, index) => {
    const { display, visibility, opacity, fontSize } = getComputedStyle(element);
    const isHidden =
      display === 'none' ||
      visibility === 'hidden' ||
      (!element.firstElementChild && (opacity === '0' || parseFloat(fontSize) < 2));
    if (isHidden && !element.querySelector('math') && !element.closest('math')) copies[index]?.remove();
  });
  const selection = getSelection();
  if (selection && selection.toString().length > 40)
    copy.querySelector('body')!.replaceChildren(selection.getRangeAt(0).cloneContents());
  // Forms may hold what the user typed, and tokens of their session.
  const unwanted =
    'script:not([type="application/ld+json"]),style,link,svg,img,iframe,input:not([type=password]),textarea,meta[name*=csrf],meta[name*=token]';
  copy.querySelectorAll(unwanted).forEach((element) => element.remove());
  copy.querySelectorAll('input').forEach((input) => input.removeAttribute('value'));
  const json = JSON.stringify({ url: location.href, title: document.title, html: copy.outerHTML });
  const packed = await new Response(new Blob([json]).stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  const address = `${app}#clip=${btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''))}`;
  if (address.length > 1e6)
    alert('This page is too long to send. Select a part of it, or save it and drop the file on Ibid.');
  else open(address, '_blank', 'noopener');
}

export function bookmarklet(): string {
  const app = location.origin + location.pathname;
  return `javascript:${encodeURIComponent(`void(${sendPage.toString()})(${JSON.stringify(app)})`)}`;
}
