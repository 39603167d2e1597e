package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/report"
	"github.com/handofflint/handofflint/internal/settings"
)

// auditJob is the settings with the flags laid over them.
type auditJob struct {
	options             audit.Options
	gate                report.Gate
	format              report.Format
	baseline            baselineFile
	image, manual, node string
}

type auditFlags struct {
	command  *cobra.Command
	settings func() (*settings.Settings, error)
	// given has the flags that go into the job as they are.
	given                                          auditJob
	format, failOn, profile, contrastLevel, export *choice
	failUnder                                      float64
}

func newAuditFlags(command *cobra.Command) *auditFlags {
	f, defaults := &auditFlags{command: command, settings: settingsFlag(command)}, audit.DefaultOptions()
	flags, given := command.Flags(), &f.given
	flags.SortFlags = false
	f.format = choiceFlag(command, "format", "the report's `FORMAT`", "text", report.Names()...)
	flags.StringVar(&given.node, "node", "", nodeFlagUsage)
	flags.StringVar(&given.image, "image", "", "Figma's render of the frame, as a `PNG` or JPEG, to judge text on photos")
	flags.StringVar(&given.manual, "manual", "", "enforce what the team's `MANUAL` states: a Markdown file or a link")
	flags.BoolVar(&given.options.ReadyForDev, "ready-for-dev", false, "audit only the frames that are marked ready for dev")
	f.failOn = choiceFlag(command, "fail-on", "fail on a finding of this `SEVERITY` or above", "high", "critical", "high", "medium", "low", "none")
	flags.Float64Var(&f.failUnder, "fail-under", 0, "fail under this `SCORE`; without --fail-on, the score alone decides")
	flags.StringVar(&given.baseline.path, "baseline", "", "fail only on findings that this `FILE` does not list")
	flags.BoolVar(&given.baseline.write, "write-baseline", false, "write today's findings to the baseline, by default "+defaultBaseline)
	f.profile = choiceFlag(command, "profile", "the hand-off `PROFILE`", defaults.Profile, audit.FixedSize, audit.SeparateScreens, audit.FlexibleLayout)
	f.contrastLevel = choiceFlag(command, "contrast-level", "the contrast `LEVEL`", defaults.ContrastLevel,
		audit.ContrastStandard, audit.ContrastAA, audit.ContrastAAA)
	flags.Float64Var(&given.options.GridBase, "grid-base", defaults.GridBase, "spacing is a multiple of so many `PIXELS`")
	f.export = choiceFlag(command, "export-quality", "the least `SCALE` of a bitmap export", audit.Number(defaults.ExportQuality), "1", "2", "3")
	_ = command.MarkFlagFilename("image", "png", "jpg", "jpeg")
	_ = command.MarkFlagFilename("manual", "md", "markdown")
	_ = command.MarkFlagFilename("baseline", "json")
	return f
}

func (f *auditFlags) job() (*auditJob, error) {
	s, err := f.settings()
	if err != nil {
		return nil, err
	}
	job, changed := f.given, f.command.Flags().Changed
	if job.format, err = report.Find(f.format.value); err != nil {
		return nil, err
	}
	if job.options, err = s.AuditOptions(); err != nil {
		return nil, err
	}
	job.gate = report.Gate{FailOn: finding.Severity(s.FailOn), FailUnder: (*float64)(s.FailUnder)}
	for name, lay := range map[string]func(){
		"profile":        func() { job.options.Profile = f.profile.value },
		"contrast-level": func() { job.options.ContrastLevel = f.contrastLevel.value },
		"export-quality": func() { job.options.ExportQuality = float64(f.export.value[0] - '0') },
		"grid-base":      func() { job.options.GridBase = f.given.options.GridBase },
		"ready-for-dev":  func() { job.options.ReadyForDev = f.given.options.ReadyForDev },
		"fail-on":        func() { job.gate.FailOn = finding.Severity(f.failOn.value) },
		"fail-under":     func() { job.gate.FailUnder = &f.failUnder },
	} {
		if changed(name) {
			lay()
		}
	}
	// An empty flag sets aside the file that the settings name.
	if !changed("manual") {
		job.manual = string(s.Manual)
	}
	if !changed("baseline") {
		job.baseline.path = string(s.Baseline)
	}
	if err := settings.Score(f.failUnder).Check(); err != nil {
		return nil, apperr.New(apperr.Invalid, "--fail-under "+err.Error(), apperr.From(err).Hint)
	}
	return &job, job.options.Validate()
}

// choice is a flag with a fixed set of values, in any letter case, which the shell can complete.
type choice struct {
	value   string
	allowed []string
}

func choiceFlag(command *cobra.Command, name, usage, initial string, allowed ...string) *choice {
	c := &choice{initial, allowed}
	command.Flags().Var(c, name, usage+": "+strings.Join(allowed, ", "))
	_ = command.RegisterFlagCompletionFunc(name, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return allowed, cobra.ShellCompDirectiveNoFileComp
	})
	return c
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return "string" }

func (c *choice) Set(value string) error {
	for _, known := range c.allowed {
		if strings.EqualFold(strings.TrimSpace(value), known) {
			c.value = known
			return nil
		}
	}
	return apperr.New(apperr.Invalid, "use one of "+strings.Join(c.allowed, ", "), "")
}
