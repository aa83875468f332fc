import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import solid from 'vite-plugin-solid';
import { viteStaticCopy } from 'vite-plugin-static-copy';

const PDF_DATA = ['cmaps/*.bcmap', 'standard_fonts/*.{pfb,ttf}', 'wasm/{jbig2,openjpeg,qcms_bg}.wasm'];

export default defineConfig({
  base: './',
  build: { target: 'es2023', chunkSizeWarningLimit: 7000, reportCompressedSize: false },
  worker: { format: 'es' },
  optimizeDeps: { exclude: ['@sqlite.org/sqlite-wasm'] },
  preview: { port: Number(process.env.PORT ?? 4173) },
  plugins: [
    solid(),
    viteStaticCopy({
      targets: PDF_DATA.map((files) => ({
        src: `node_modules/pdfjs-dist/${files}`,
        dest: `pdfjs/${files.split('/')[0]}`,
      })),
    }),
    VitePWA({
      strategies: 'injectManifest',
      srcDir: 'src/workers',
      filename: 'service-worker.ts',
      injectRegister: false,
      injectManifest: {
        globPatterns: ['**/*.{js,mjs,css,html,wasm,woff2,svg,png,bcmap,pfb,ttf}', 'sample/*'],
        // Large runtimes that few people need are cached when they are first used.
        globIgnores: ['assets/{ort,tesseract}*.wasm'],
        maximumFileSizeToCacheInBytes: 10 * 1024 * 1024,
      },
      manifest: {
        name: 'Ibid',
        short_name: 'Ibid',
        description: 'Compiles your documents into a wiki in which every sentence cites its source.',
        display: 'standalone',
        background_color: '#faf8f4',
        theme_color: '#faf8f4',
        icons: [192, 512].map((size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: 'image/png' })),
      },
    }),
  ],
});
