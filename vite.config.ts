import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import solid from 'vite-plugin-solid';
import { viteStaticCopy } from 'vite-plugin-static-copy';

const PDF_DATA = ['cmaps/*.bcmap', 'standard_fonts/*.{pfb,ttf}', 'wasm/{jbig2,openjpeg,qcms_bg}.wasm'];

const OCR_FILES = [
  'tesseract.js/dist/worker.min.js',
  'tesseract.js-core/tesseract-core-simd-lstm.{js,wasm}',
  '@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz',
];
const OFFICE = 'application/vnd.openxmlformats-officedocument';
const OPENS = {
  'application/pdf': ['.pdf'],
  'application/epub+zip': ['.epub'],
  [`${OFFICE}.wordprocessingml.document`]: ['.docx'],
  [`${OFFICE}.presentationml.presentation`]: ['.pptx'],
  [`${OFFICE}.spreadsheetml.sheet`]: ['.xlsx'],
  'application/vnd.ms-excel': ['.xls'],
  'application/json': ['.json', '.jsonl'],
  'application/zip': ['.zip'],
  'text/markdown': ['.md', '.markdown'],
  'text/plain': ['.txt', '.srt', '.vtt', '.yaml', '.yml'],
  'text/csv': ['.csv', '.tsv'],
  'text/html': ['.html', '.htm'],
  'image/png': ['.png'],
  'image/jpeg': ['.jpg', '.jpeg'],
};

export default defineConfig({
  base: './',
  build: { target: 'es2023', chunkSizeWarningLimit: 7000, reportCompressedSize: false },
  worker: { format: 'es' },
  optimizeDeps: { exclude: ['@sqlite.org/sqlite-wasm'] },
  preview: { port: Number(process.env.PORT ?? 4173) },
  plugins: [
    solid(),
    viteStaticCopy({
      targets: [
        ...PDF_DATA.map((files) => ({
          src: `node_modules/pdfjs-dist/${files}`,
          dest: `pdfjs/${files.split('/')[0]}`,
        })),
        ...OCR_FILES.map((files) => ({ src: `node_modules/${files}`, dest: 'assets/tesseract' })),
      ],
    }),
    VitePWA({
      strategies: 'injectManifest',
      srcDir: 'src/workers',
      filename: 'service-worker.ts',
      injectRegister: false,
      injectManifest: {
        globPatterns: ['**/*.{js,mjs,css,html,wasm,woff2,svg,png,bcmap,pfb,ttf}', 'sample/*'],
        // Large runtimes that few people need are cached when they are first used.
        globIgnores: ['assets/ort*.wasm', 'assets/tesseract/*', 'assets/KaTeX_*.{ttf,woff}'],
        maximumFileSizeToCacheInBytes: 10 * 1024 * 1024,
      },
      manifest: {
        name: 'Ibid',
        short_name: 'Ibid',
        description: 'Compiles your documents into a wiki in which every sentence cites its source.',
        display: 'standalone',
        background_color: '#faf8f4',
        theme_color: '#faf8f4',
        share_target: {
          action: 'share',
          method: 'POST',
          enctype: 'multipart/form-data',
          params: {
            title: 'title',
            text: 'text',
            url: 'url',
            files: [{ name: 'files', accept: ['text/*', 'image/*', ...Object.entries(OPENS).flat(2)] }],
          },
        },
        file_handlers: [{ action: './', accept: OPENS }],
        launch_handler: { client_mode: 'navigate-existing' },
        icons: [192, 512].map((size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: 'image/png' })),
      },
    }),
  ],
});
