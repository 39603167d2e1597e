//go:build !windows
// +build !windows

package sandbox

import (
	"os/exec"
	"syscall"
)

func inOwnGroup(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(command *exec.Cmd) {
	_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // the group may be gone already
}
