package sandbox

import "os/exec"

func inOwnGroup(*exec.Cmd) {}

func killGroup(command *exec.Cmd) {
	_ = command.Process.Kill() // it may be gone already
}
