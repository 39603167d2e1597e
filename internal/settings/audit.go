package settings

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/audit"
	"github.com/handofflint/handofflint/internal/audit/rules"
	"github.com/handofflint/handofflint/internal/audit/spell"
	"github.com/handofflint/handofflint/internal/figma"
	"github.com/handofflint/handofflint/internal/finding"
	"github.com/handofflint/handofflint/internal/intake"
)

// maxIgnores bounds the work of an audit, which tries each ignore on each fault.
const maxIgnores = 1000

// Config is the settings that steer an audit and name no file.
type Config struct {
	Version       int                         `yaml:"version"`
	Profile       string                      `yaml:"layoutHandoffProfile" oneof:"fixed-size separate-screens flexible-layout"`
	ContrastLevel string                      `yaml:"contrastLevel" oneof:"standard aa aaa"`
	GridBase      gridBase                    `yaml:"gridBase"`
	ExportQuality float64                     `yaml:"exportQuality" oneof:"1 2 3"`
	ReadyForDev   bool                        `yaml:"readyForDev"`
	Rules         map[RuleID]finding.Severity `yaml:"rules" oneof:"critical high medium low off"`
	Ignore        ignoreList                  `yaml:"ignore"`
	Words         []string                    `yaml:"words"`
}

// ParseConfig reads the API's `config` field, which may be absent.
func ParseConfig(raw json.RawMessage) (*Config, error) {
	config := &Config{}
	if len(raw) == 0 {
		return config, nil
	}
	if len(raw) > maxBytes {
		return nil, intake.Limit{What: "The config", Bytes: maxBytes, Hint: "Send only rules, ignore and words."}.Exceeded()
	}
	var value interface{}
	if err := json.Unmarshal(raw, &value); err != nil {
		return nil, apperr.New(apperr.Invalid, "Invalid JSON body", "config must be a JSON object.")
	}
	if err := new(decoder).document(nodeOf(value), "config", config); err != nil {
		return nil, err
	}
	return config, nil
}

// nodeOf lets JSON go through the checks of the file.
func nodeOf(value interface{}) *yaml.Node {
	switch value := value.(type) {
	case nil:
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	case string:
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
	case []interface{}:
		node := &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range value {
			node.Content = append(node.Content, nodeOf(item))
		}
		return node
	case map[string]interface{}:
		node := &yaml.Node{Kind: yaml.MappingNode}
		for _, key := range sortedKeys(value) {
			node.Content = append(node.Content, nodeOf(key), nodeOf(value[key]))
		}
		return node
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(value)}
}

// Options is the default options with what the config states.
func (c *Config) Options() audit.Options {
	options := audit.DefaultOptions()
	if c.Profile != "" {
		options.Profile = c.Profile
	}
	if c.ContrastLevel != "" {
		options.ContrastLevel = c.ContrastLevel
	}
	if c.GridBase != 0 {
		options.GridBase = float64(c.GridBase)
	}
	if c.ExportQuality != 0 {
		options.ExportQuality = c.ExportQuality
	}
	options.ReadyForDev, options.Words = c.ReadyForDev, append([]string(nil), c.Words...)
	options.Severities = make(map[string]finding.Severity, len(c.Rules))
	for id, severity := range c.Rules {
		options.Severities[string(id)] = severity
	}
	for _, i := range c.Ignore {
		options.Ignores = append(options.Ignores,
			audit.Ignore{Rule: string(i.Rule), Layer: string(i.Layer), Name: i.Name, Page: i.Page, Reason: i.Reason, Line: i.Line})
	}
	return options
}

// AuditOptions is Options with the words of the dictionary file, which has one to a line and comments after #.
func (s *Settings) AuditOptions() (audit.Options, error) {
	options := s.Options()
	if s.Dictionary == "" {
		return options, nil
	}
	text, err := readText("dictionary", string(s.Dictionary))
	for _, line := range strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
		options.Words = append(options.Words, strings.Fields(strings.SplitN(line, "#", 2)[0])...)
	}
	return options, err
}

// RuleID is the id of a lint rule.
type RuleID string

// Check implements the decoder's checker.
func (id *RuleID) Check() error {
	given := strings.ToLower(strings.TrimSpace(string(*id)))
	if rules.Find(given) != nil {
		*id = RuleID(given)
		return nil
	}
	var ids []string
	for _, rule := range rules.All() {
		ids = append(ids, rule.ID)
	}
	return apperr.New(apperr.Invalid, "unknown rule "+apperr.Quote(string(*id)),
		fmt.Sprintf("The nearest is %q. `handofflint rules` lists them all.", spell.Closest(given, ids)))
}

type gridBase float64

func (g gridBase) Check() error {
	if g > 0 && !math.IsInf(float64(g), 0) {
		return nil
	}
	return apperr.New(apperr.Invalid, "must be a positive number", "Most teams use 4 or 8.")
}

// Score is a readiness score.
type Score float64

// Check implements the decoder's checker.
func (s Score) Check() error {
	if s >= 0 && s <= 100 {
		return nil
	}
	return apperr.New(apperr.Invalid, "must be from 0 to 100", "A design is green from 85 and amber from 60.")
}

type ignoreList []ignore

func (l ignoreList) Check() error {
	if len(l) <= maxIgnores {
		return nil
	}
	return apperr.New(apperr.TooLarge, fmt.Sprintf("has more than the limit of %d entries", maxIgnores), "Ignore by name or page, or keep a baseline.")
}

type ignore struct {
	Line   int     `yaml:",line"`
	Rule   RuleID  `yaml:"rule"`
	Layer  layerID `yaml:"layer"`
	Name   string  `yaml:"name"`
	Page   string  `yaml:"page"`
	Reason string  `yaml:"reason"`
}

func (i ignore) Check() error {
	switch {
	case i.Rule == "" && i.Layer == "" && i.Name == "" && i.Page == "":
		return apperr.New(apperr.Invalid, "would ignore everything", "Give a rule, a layer, a name or a page.")
	case i.Reason == "":
		return apperr.New(apperr.Invalid, "needs a reason", "Add `reason:` with why this is not a fault, for whoever reads it next.")
	}
	return nil
}

type layerID string

// Check also takes an id as it stands in a link, or the link itself.
func (id *layerID) Check() error {
	plain := figma.Undash(string(*id))
	if link, err := figma.ParseLink(string(*id)); err == nil {
		plain = link.NodeID
	}
	if !figma.ValidNodeID(plain) {
		return apperr.New(apperr.Invalid, apperr.Quote(string(*id))+" is not a layer's id", "An id reads 2:28. To ignore a layer by its name, use `name:`.")
	}
	*id = layerID(plain)
	return nil
}
