package workspace

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func assertPolicy(t *testing.T, policy Policy, allowed, refused []string) {
	t.Helper()
	for _, name := range allowed {
		assert.Empty(t, policy.objection(name), name)
	}
	for _, name := range refused {
		assert.NotEmpty(t, policy.objection(name), name)
	}
}

func TestDefaultPolicyAllowsOnlyInterfaceSource(t *testing.T) {
	assertPolicy(t, InterfaceSource(nil, []string{"src/legal"}), []string{
		"src/App.js", "src/components/button.js", "src/styles/a.scss", "index.html", "public/logo.svg", "pages/about.js", "app/page.tsx",
		"src/routes/Home.jsx", "src/routes/+page.svelte", "src/theme.ts", "src/card.styles.ts", "src/app/nav.component.ts",
		"apps/web/src/Nav.vue", "src/styles/Dockerfile.css", "src/hooks/useToast.jsx", "src/components/server/Card.jsx",
	}, []string{
		"package.json", "Package.JSON", "src/components/package.json", "yarn.lock", "vite.config.js", "src/styles/tailwind.config.js",
		"src/ui/vite.config.tsx", "webpack.prod.js", "tsconfig.json", ".eslintrc.js", "src/components/.babelrc", ".handofflint.yaml",
		".github/workflows/ci.yml", ".husky/pre-commit", ".storybook/Preview.jsx", "Makefile", "src/setupProxy.js", "gatsby-node.js",
		"pages/api/users.js", "src/pages/API/users.tsx", "app/users/route.ts", "src/routes/+server.js", "src/pages/x.server.jsx",
		"server/components/Index.jsx", "server.js", "src/index.js", "src/routes/Users.js", "src/models/User.js", "pages/_middleware.js",
		"scripts/Build.jsx", "node_modules/x/a.css", "src/components/Button.test.jsx", "main.go", "src/legal/Terms.jsx", "README.md", ".",
	})
}

func TestSettingsCannotAllowTooling(t *testing.T) {
	assertPolicy(t, InterfaceSource([]string{"**"}, nil),
		[]string{"src/index.js", "locales/en.json", "templates/a.erb"},
		[]string{"package.json", ".handofflint.yaml", "vite.config.js", ".github/a.md", "pages/api/a.js", "build.sh"})
	assertPolicy(t, InterfaceSource([]string{"./web/src/", "*.css"}, nil), []string{"web/src/a/b.js", "a.css"}, []string{"src/a.css"})
}

func TestUnderAllowsOneFolder(t *testing.T) {
	assertPolicy(t, Under("prototypes/12-api/"),
		[]string{"prototypes/12-api/index.html", "prototypes/12-api/data.json", "prototypes/12-api/scripts/app.js", "prototypes/12-api/README.md"},
		[]string{"prototypes/12-api", "prototypes/12-api-2/a.html", "Prototypes/12-api/a.html", "src/App.jsx",
			"prototypes/12-api/package.json", "prototypes/12-api/.gitattributes", "prototypes/12-api/route.ts"})
	assertPolicy(t, Policy{}, nil, []string{"src/a.css"})
}

func TestWritesCannotAddServerCode(t *testing.T) {
	for _, added := range []string{
		`import { exec } from "child_process"`, "require(`fs`)", `await import('node:os')`, `'use server'`,
		"export async function getServerSideProps() {}", "// @preval", "window.__HANDOFFLINT_AGENT__",
	} {
		assert.NotEmpty(t, contentObjection(nil, []byte(added)), added)
	}
	assert.NotEmpty(t, contentObjection([]byte("const express = require('express')"), []byte("<b>")), "a server, whatever its name")
	assert.Empty(t, contentObjection([]byte("getStaticProps <b>"), []byte("getStaticProps <i>")))
	assert.Empty(t, contentObjection(nil, []byte(`import React from 'react'; <p>from "Oslo"</p>`)))
}
