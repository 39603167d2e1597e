package prototype_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gopkg.in/yaml.v3"
)

const workflowFile = ".github/workflows/prototype.yml"

func TestInitWritesAPinnedWorkflowWithLeastPermissions(t *testing.T) {
	w := newWorld(t)
	require.Equal(t, 0, w.command("init").code)

	assert.Contains(t, w.clone.Read(".github/ISSUE_TEMPLATE/prototype.md"), "\nlabels: prototype\n")
	var workflow struct {
		Permissions map[string]string
		Jobs        map[string]struct {
			Permissions map[string]string
			Concurrency object
			Steps       []struct {
				Run string
				Env map[string]string
			}
		}
	}
	require.NoError(t, yaml.Unmarshal([]byte(w.clone.Read(workflowFile)), &workflow))
	job := workflow.Jobs["prototype"]
	assert.Equal(t, map[string]string{}, workflow.Permissions)
	assert.Equal(t, map[string]string{"contents": "write", "pull-requests": "write", "issues": "write", "deployments": "read"}, job.Permissions)
	assert.Equal(t, object{"group": "prototype-${{ github.event.issue.number }}", "cancel-in-progress": false}, job.Concurrency)
	require.Len(t, job.Steps, 4)
	for _, step := range job.Steps {
		assert.NotContains(t, step.Run, "${{")
	}
	assert.Contains(t, job.Steps[2].Run, "handofflint@v1.2.3")
	assert.Equal(t, "gemini-3.8-flash", job.Steps[3].Env["HANDOFFLINT_MODEL"])
}

func TestInitKeepsAnEditedFileUnlessForced(t *testing.T) {
	w := newWorld(t)
	w.clone.Write(workflowFile, "# ours\n")

	assert.Equal(t, 2, w.command("init").code)
	assert.Equal(t, "# ours\n", w.clone.Read(workflowFile))
	assert.NoDirExists(t, w.clone.Path(".github/ISSUE_TEMPLATE"))

	assert.Equal(t, 0, w.command("init", "--force").code)
	assert.Contains(t, w.clone.Read(workflowFile), "name: Prototype")
	assert.Equal(t, 0, w.command("init").code)
}

func TestTheWorkflowPassesActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		t.Skip("actionlint is not installed")
	}
	w := newWorld(t)
	require.Equal(t, 0, w.command("init").code)
	complaints, err := exec.Command("actionlint", w.clone.Path(workflowFile)).CombinedOutput()
	assert.NoError(t, err, "%s", complaints)
}
