package settings

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"sort"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/handofflint/handofflint/internal/apperr"
	"github.com/handofflint/handofflint/internal/audit/spell"
)

// Version is the format of the settings. A file that names none is read as this one.
const Version = 1

// maxValues stops aliases from multiplying a small file into a huge one.
const maxValues = 1 << 20

// Path is a file that the settings name. After decoding, a relative one starts from the settings' own folder.
type Path string

// PathOrLink is a Path, unless it has a scheme.
type PathOrLink string

// checker is a value that knows which values are valid, and may put itself in its usual form.
// The decoder adds the line and the key to the error.
type checker interface{ Check() error }

// decoder fills structs from YAML as yaml.v3 would, but says where each mistake is and what was likely meant.
// A field's `oneof` tag lists its values, or those of its items.
type decoder struct {
	// file is empty for the API's config, which has no lines.
	file   string
	values int
}

func (d *decoder) mistake(node *yaml.Node, key, message, hint string) *apperr.Error {
	if key != "" {
		message = key + ": " + message
	}
	if d.file != "" {
		message = fmt.Sprintf("%s:%d: %s", d.file, node.Line, message)
	}
	return apperr.New(apperr.Invalid, message, hint)
}

// document looks at the version first, since another version's keys would only seem misspelt.
func (d *decoder) document(root *yaml.Node, key string, into interface{}) error {
	for i := 0; root.Kind == yaml.MappingNode && i < len(root.Content); i += 2 {
		if value := root.Content[i+1]; root.Content[i].Value == "version" && value.Value != strconv.Itoa(Version) {
			return d.mistake(value, within(key, "version"), apperr.Quote(value.Value)+" is not a version that this release reads",
				fmt.Sprintf("It reads version %d. Upgrade handofflint if the settings are newer.", Version))
		}
	}
	return d.value(root, key, reflect.ValueOf(into).Elem(), nil)
}

func within(section, key string) string { return strings.TrimPrefix(section+"."+key, ".") }

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

func (d *decoder) value(node *yaml.Node, key string, into reflect.Value, allowed []string) (err error) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if d.values++; d.values > maxValues {
		return d.mistake(node, "", fmt.Sprintf("the settings hold more than %d values", maxValues), "Use fewer aliases.")
	}
	if isNull(node) {
		return nil
	}
	switch into.Kind() {
	case reflect.Ptr:
		into.Set(reflect.New(into.Type().Elem()))
		return d.value(node, key, into.Elem(), allowed)
	case reflect.Struct:
		err = d.section(node, key, into)
	case reflect.Map:
		err = d.table(node, key, into, allowed)
	case reflect.Slice:
		err = d.list(node, key, into, allowed)
	default:
		err = d.scalar(node, key, into, allowed)
	}
	if value, ok := into.Addr().Interface().(checker); ok && err == nil {
		if err := value.Check(); err != nil {
			refusal := d.mistake(node, key, err.Error(), "")
			var known *apperr.Error
			if errors.As(err, &known) {
				refusal.Code, refusal.Hint = known.Code, known.Hint
			}
			return refusal
		}
	}
	return err
}

// eachPair visits the entries of a mapping, none of whose keys may come twice.
func (d *decoder) eachPair(node *yaml.Node, key string, visit func(name, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return d.mistake(node, key, "expected keys with values", "Write each as `key: value`, with a space after the colon.")
	}
	seen := map[string]bool{}
	for i := 0; i < len(node.Content); i += 2 {
		name := node.Content[i]
		if seen[strings.ToLower(name.Value)] {
			return d.mistake(name, key, apperr.Quote(name.Value)+" is given twice", "Keep one, or join the two.")
		}
		seen[strings.ToLower(name.Value)] = true
		if err := visit(name, node.Content[i+1]); err != nil {
			return err
		}
	}
	return nil
}

type field struct {
	value   reflect.Value
	allowed []string
}

// addFields collects a struct's fields by key. It also fills the one tagged ",line".
func addFields(fields map[string]interface{}, of reflect.Value, line int) {
	for i := 0; i < of.NumField(); i++ {
		tag := of.Type().Field(i).Tag
		switch name := tag.Get("yaml"); name {
		case "", "-":
		case ",inline":
			addFields(fields, of.Field(i), line)
		case ",line":
			of.Field(i).SetInt(int64(line))
		default:
			fields[name] = field{of.Field(i), strings.Fields(tag.Get("oneof"))}
		}
	}
}

func sortedKeys(table map[string]interface{}) []string {
	keys := make([]string, 0, len(table))
	for key := range table {
		keys = append(keys, key)
	}
	sort.Strings(keys)
	return keys
}

func (d *decoder) section(node *yaml.Node, key string, into reflect.Value) error {
	fields := map[string]interface{}{}
	addFields(fields, into, node.Line)
	return d.eachPair(node, key, func(name, value *yaml.Node) error {
		f, ok := fields[name.Value].(field)
		if !ok {
			keys := sortedKeys(fields)
			return d.mistake(name, key, "unknown key "+apperr.Quote(name.Value),
				fmt.Sprintf("The nearest is %q. The keys here are %s.", spell.Closest(name.Value, keys), strings.Join(keys, ", ")))
		}
		return d.value(value, within(key, name.Value), f.value, f.allowed)
	})
}

func (d *decoder) table(node *yaml.Node, key string, into reflect.Value, allowed []string) error {
	into.Set(reflect.MakeMap(into.Type()))
	return d.eachPair(node, key, func(name, value *yaml.Node) error {
		entryKey, entry := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		if err := d.value(name, key, entryKey, nil); err != nil {
			return err
		}
		if isNull(name) || isNull(value) {
			return d.mistake(name, key, apperr.Quote(name.Value)+" has no value", "Give it one, or remove the line.")
		}
		err := d.value(value, within(key, apperr.Printable(name.Value)), entry, allowed)
		into.SetMapIndex(entryKey, entry)
		return err
	})
}

func (d *decoder) list(node *yaml.Node, key string, into reflect.Value, allowed []string) error {
	if node.Kind != yaml.SequenceNode {
		return d.mistake(node, key, "expected a list", "Start each item with a dash, or write [one, two].")
	}
	into.Set(reflect.MakeSlice(into.Type(), 0, len(node.Content)))
	for i, item := range node.Content {
		// An empty item would become a zero value that nothing has checked.
		if isNull(item) || item.Kind == yaml.AliasNode && isNull(item.Alias) {
			continue
		}
		into.Set(reflect.Append(into, reflect.Zero(into.Type().Elem())))
		if err := d.value(item, fmt.Sprintf("%s[%d]", key, i), into.Index(into.Len()-1), allowed); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) scalar(node *yaml.Node, key string, into reflect.Value, allowed []string) error {
	if node.Kind != yaml.ScalarNode {
		return d.mistake(node, key, "expected "+kindOf(into), "Write it after the colon, in quotation marks if it starts with a bracket.")
	}
	text := strings.TrimSpace(node.Value)
	if len(allowed) > 0 {
		text = strings.ToLower(text)
		if !strings.Contains(" "+strings.Join(allowed, " ")+" ", " "+text+" ") || strings.Contains(text, " ") {
			return d.mistake(node, key, "unknown value "+apperr.Quote(node.Value), "Use one of: "+strings.Join(allowed, ", ")+".")
		}
	}
	if into.Kind() == reflect.String {
		into.SetString(d.located(text, into.Interface()))
		return nil
	}
	// Quotation marks around a number do not change what was meant.
	bare := yaml.Node{Kind: yaml.ScalarNode, Value: text}
	if isNull(&bare) || bare.Decode(into.Addr().Interface()) != nil {
		return d.mistake(node, key, apperr.Quote(node.Value)+" is not "+kindOf(into), "Write it as docs/settings.md shows.")
	}
	return nil
}

func (d *decoder) located(text string, kind interface{}) string {
	_, isPath := kind.(Path)
	if _, mayBeLink := kind.(PathOrLink); mayBeLink {
		isPath = !strings.Contains(text, "://")
	}
	if !isPath || text == "" || filepath.IsAbs(text) {
		return text
	}
	return filepath.Join(filepath.Dir(d.file), filepath.FromSlash(text))
}

func kindOf(value reflect.Value) string {
	switch value.Kind() {
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	}
	if _, ok := value.Interface().(time.Duration); ok {
		return "a duration such as 90s or 5m"
	}
	return "a whole number"
}
