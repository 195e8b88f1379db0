// Package conformance runs the cases that were recorded from real Salt. README.md gives their format.
package conformance

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/shlex"

	"github.com/saltrender/saltrender/internal/dialect"
	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Case is a small tree, a command, and what each Salt did with them.
type Case struct {
	Topic, Name string
	Want        map[string]Result // by dialect

	fields *value.Dict
}

func newRuntime() *value.Runtime { return value.NewRuntime(context.Background(), dialect.Salt3007) }

// Load reads every file of cases that a glob matches.
func Load(pattern string) ([]Case, error) {
	paths, err := filepath.Glob(pattern)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, path := range paths {
		data, err := readYAML(path)
		if err != nil {
			return nil, err
		}
		items, _ := value.AsSequence(data)
		for _, item := range items {
			c, err := parseCase(strings.TrimSuffix(filepath.Base(path), ".yaml"), item)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func readYAML(path string) (value.Value, error) {
	file, err := source.ReadAsSaved(path)
	if err != nil {
		return nil, err
	}
	return yamlio.Load(newRuntime(), source.Verbatim(file), yamlio.Stock)
}

func parseCase(topic string, item value.Value) (Case, error) {
	fields, _ := item.(*value.Dict)
	c := Case{Topic: topic, Name: content(fields.Get("name")), Want: map[string]Result{}, fields: fields}
	for names, recorded := range c.mapping("want").All() {
		want, err := recordedResult(recorded.(*value.Dict))
		if err != nil {
			return c, err
		}
		for name := range strings.FieldsSeq(content(names)) {
			c.Want[name] = want
		}
	}
	if len(c.Want) == 0 {
		return c, fmt.Errorf("case %q has not been recorded: run make record", c.Name)
	}
	return c, nil
}

func (c Case) mapping(name string) *value.Dict {
	mapping, _ := c.fields.Get(name).(*value.Dict)
	return mapping
}

// content is the bytes of a text or binary scalar.
func content(v value.Value) string {
	if data, ok := v.(value.Bytes); ok {
		return string(data)
	}
	text, _ := value.AsString(v)
	return text
}

// layOut writes the case's tree, minion config and mocks below root, and returns its command.
func (c Case) layOut(root string) ([]string, error) {
	files, run := map[string]string{}, content(c.fields.Get("run"))
	if body := c.fields.Get("pillar"); body != nil {
		files["pillar/data.sls"], files["pillar/top.sls"] = content(body), "base:\n  '*':\n    - data\n"
	}
	for name, body := range c.mapping("files").All() {
		files[content(name)] = content(body)
	}
	for _, short := range []struct{ field, path, run string }{
		{"template", "salt/t.jinja", "render salt://t.jinja"},
		{"sls", "salt/t.sls", "call state.show_sls t"},
	} {
		if body := c.fields.Get(short.field); body != nil {
			files[short.path], run = content(body), cmp.Or(run, short.run)
		}
	}
	err := c.addConfig(files, root)
	if err != nil {
		return nil, err
	}
	if files["mocks.yaml"], err = yamlio.Dump(newRuntime(), cmp.Or(c.mapping("mocks"), &value.Dict{}), yamlio.DumpOptions{}); err != nil {
		return nil, err
	}
	for name, body := range files {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(body), 0o600)); err != nil {
			return nil, err
		}
	}
	return shlex.Split(run)
}

// baseConfig is the minion of every case. The recorder reads the same file.
//
//go:embed minion.yaml
var baseConfig string

// addConfig adds the minion's configuration, and the master's if there is one, which then has the roots.
func (c Case) addConfig(files map[string]string, root string) error {
	rt := newRuntime()
	loaded, err := yamlio.Load(rt, &source.Text{String: baseConfig}, yamlio.Stock)
	if err != nil {
		return err
	}
	minion, master := loaded.(*value.Dict), &value.Dict{}
	minion.Get("grains").(*value.Dict).Update(c.mapping("grains"))
	minion.Update(value.Clone(cmp.Or(c.mapping("config"), &value.Dict{})).(*value.Dict))
	configs := map[string]*value.Dict{"minion": minion}
	for _, option := range []value.Str{"file_roots", "pillar_roots"} {
		for _, folders := range minion.Find(option).(*value.Dict).All() {
			for i, folder := range folders.(*value.List).Items {
				folders.(*value.List).Items[i] = value.Str(filepath.Join(root, content(folder)))
			}
		}
		if c.hasMaster() {
			master.Set(option, minion.Delete(option))
			configs["master"] = master
		}
	}
	master.Update(c.mapping("master"))
	for name, config := range configs {
		text, err := yamlio.Dump(rt, config, yamlio.DumpOptions{})
		if err != nil {
			return err
		}
		files[name] = strings.ReplaceAll(text, "$ROOT", filepath.ToSlash(root))
	}
	return nil
}

func (c Case) hasMaster() bool { return c.mapping("master") != nil }
