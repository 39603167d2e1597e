version: 1
edit:
  lint: npm run lint
  build: npm run build
