package prototype

import (
	_ "embed" // the templates
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/handofflint/handofflint/internal/apperr"
)

var (
	//go:embed templates/issue.md
	issueTemplate string
	//go:embed templates/workflow.yml
	workflowTemplate string
)

// Init writes the issue template and the workflow under root, and returns their paths. The workflow is pinned to the
// model, and to this version if it is a release. Without force, it writes nothing if either file exists with other content.
func Init(root, version, model string, force bool) ([]string, error) {
	release := "latest"
	if match := regexp.MustCompile(`^v?(\d+\.\d+\.\d+)$`).FindStringSubmatch(version); match != nil {
		release = "v" + match[1]
	}
	names := []string{".github/ISSUE_TEMPLATE/prototype.md", ".github/workflows/prototype.yml"}
	contents := []string{issueTemplate, strings.NewReplacer("__VERSION__", release, "__MODEL__", model).Replace(workflowTemplate)}
	for i, name := range names {
		if old, err := os.ReadFile(filepath.Join(root, name)); err == nil && !force && strings.ReplaceAll(string(old), "\r\n", "\n") != contents[i] {
			return nil, apperr.New(apperr.Invalid, name+" exists, with other content", "Nothing was written. Use --force to replace it.")
		}
	}
	for i, name := range names {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return nil, err
		}
		if err := os.WriteFile(file, []byte(contents[i]), 0o644); err != nil {
			return nil, err
		}
	}
	return names, nil
}
