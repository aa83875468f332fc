/** The page holds this Web Lock while a wiki opens. The download for offline use waits for it, to leave the link free. */
export const OPENING_LOCK = 'ibid opening';
