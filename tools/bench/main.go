// +build linux darwin

// Command bench times whole runs of `handofflint audit` on generated files, beside Node merely parsing them,
// and of other commands on the sample. Run it from the top of the repository.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sort"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/handofflint/handofflint/internal/sketch"
)

const (
	rounds    = 9
	nodeParse = "JSON.parse(fs.readFileSync(process.argv.pop(), 'utf-8'))"
)

func main() {
	log.SetFlags(0)
	var err error
	switch {
	case len(os.Args) == 4 && os.Args[1] == "write":
		err = write(os.Args[2], os.Args[3])
	case len(os.Args) == 2:
		if err = compare(os.Args[1]); err == nil {
			err = timeCommands(os.Args[1])
		}
	default:
		err = errors.New("usage: bench BINARY, or bench write BYTES FILE")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func write(size, path string) error {
	bytes, err := strconv.Atoi(size)
	if err != nil {
		return err
	}
	return os.WriteFile(path, sketch.Bulk(bytes), 0o600)
}

func compare(binary string) error {
	folder, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "design.json")
	commands := [][]string{{binary, "audit", path, "--format", "json"}}
	if node, err := exec.LookPath("node"); err == nil {
		commands = append(commands, []string{node, "-e", nodeParse, path})
	}
	for _, size := range []int{300_000, 4_000_000, 40_000_000} {
		// Another process writes it, since a child's peak memory starts at its parent's.
		if err := exec.Command(os.Args[0], "write", strconv.Itoa(size), path).Run(); err != nil {
			return err
		}
		costs, err := medians(commands)
		if err != nil {
			return err
		}
		fmt.Printf("%4.1f MB: audit %s", float64(size)/1e6, costs[0])
		if len(costs) > 1 {
			fmt.Printf("; Node's parse %s; %.1fx as fast", costs[1], costs[1].elapsed.Seconds()/costs[0].elapsed.Seconds())
		}
		fmt.Println()
	}
	return nil
}

func timeCommands(binary string) error {
	for _, line := range []string{
		"--version", "audit sample", "audit sample --format html", "review sample --reviewer structure",
		"verify sample internal/sample/claims.json", "manual search docs/rules.md padding", "eval",
	} {
		costs, err := medians([][]string{append([]string{binary}, strings.Fields(line)...)})
		if err != nil {
			return err
		}
		fmt.Printf("%s: %s\n", line, costs[0])
	}
	return nil
}

type cost struct {
	elapsed time.Duration
	peak    int64
}

func (c cost) String() string {
	return fmt.Sprintf("%.0f ms, %d MiB", 1000*c.elapsed.Seconds(), c.peak>>20)
}

// medians runs the commands in turn, so that a busy moment costs each the same.
func medians(commands [][]string) ([]cost, error) {
	runs := make([][]cost, len(commands))
	for i := 0; i < rounds*len(commands); i++ {
		which := i % len(commands)
		spent, err := measure(commands[which])
		if err != nil {
			return nil, err
		}
		runs[which] = append(runs[which], spent)
	}
	var costs []cost
	for _, all := range runs {
		all := all
		sort.Slice(all, func(i, j int) bool { return all[i].elapsed < all[j].elapsed })
		costs = append(costs, all[rounds/2])
	}
	return costs, nil
}

func measure(words []string) (cost, error) {
	command, start := exec.Command(words[0], words[1:]...), time.Now()
	// An audit that finds faults exits with 1.
	if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 {
		return cost{}, fmt.Errorf("%s: %w", words[0], err)
	}
	spent := cost{time.Since(start), int64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)} //nolint:unconvert // 32 bits on some systems
	if runtime.GOOS == "linux" {
		spent.peak <<= 10
	}
	return spent, nil
}
