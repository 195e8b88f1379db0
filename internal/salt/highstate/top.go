package highstate

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// topMode says how strictly a state function reads the top files.
type topMode uint8

const (
	checkedTop  topMode = iota // any fault is an error
	forgivenTop                // a top file that fails to render is only a warning, and selects nothing
	looseTop                   // forgiven, and the shape of its entries is not checked
)

// topFile is one rendered top file, or one that it includes.
type topFile struct {
	data *value.Dict // nil where the environment has none
	file *source.File
}

// envTops is an environment's top file, then those that it includes.
type envTops struct {
	env   string
	files []topFile
}

// slsEntry is an SLS name or glob that a job is to render, and where it was asked for.
type slsEntry struct {
	name  value.Value
	place place
}

func (asked slsEntry) pos() source.Pos { return asked.place.posOfItem(asked.name) }

// selection is what a job renders from one environment.
type selection struct {
	env     string
	entries []slsEntry
}

// compileTop renders the SLS files that the top files give this minion.
func (j *job) compileTop(mode topMode) (*Result, error) {
	selected, err := j.selectByTop(mode)
	result, renderErr := j.compile(selected)
	switch {
	case len(selected) == 0:
		result.nothing = fmt.Errorf("no top file (%s) has an entry for the minion '%s'", j.topFile(), j.minion.ID())
	case result.high.Len() == 0:
		result.nothing = fmt.Errorf("the top file gives the minion '%s' no states", j.minion.ID())
	}
	return result, errors.Join(err, renderErr)
}

func (j *job) selectByTop(mode topMode) ([]selection, error) {
	if value.Truthy(j.minion.Opts.Get("master_tops")) {
		return nil, value.Unsupported.New("master_tops adds to the top file, and saltrender never runs it").WithAdvice("name the SLS files to render")
	}
	tops, err := j.readTops()
	if err != nil && mode != checkedTop && forgivable(err) {
		j.rt.Host.Warn("Salt ignores a top file that fails to render: " + err.Error())
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	sections, err := j.mergeTops(tops)
	if err != nil {
		return nil, err
	}
	s := selector{job: j}
	if mode != looseTop {
		s.verify(sections)
	}
	if len(s.problems) > 0 {
		return nil, s.err()
	}
	for _, section := range sections {
		env := j.show(section.env.key)
		if j.env() != "" && j.env() != env {
			continue
		}
		for _, stanza := range section.stanzas {
			s.add(s.consider(env, stanza.target, stanza.entries))
		}
	}
	return s.selected, s.err()
}

func (j *job) readTops() ([]envTops, error) {
	if textOf(j.option("top_file_merging_strategy")) == "same" && j.env() == "" {
		fallback := j.optionOr("default_top", j.text(baseEnv))
		if !value.Truthy(fallback) {
			return nil, errors.New("top_file_merging_strategy is 'same', but default_top is not set")
		}
		if j.rt.States.SameStrategyPinsEnv {
			j.setOption(j.rt.Rendering.EnvOption, fallback)
		}
	}
	envs := j.envs
	if only := j.option("state_top_saltenv"); j.env() != "" {
		envs = []string{j.env()}
	} else if value.Truthy(only) {
		envs = []string{j.show(only)}
	}
	tops := make([]envTops, len(envs))
	for i, env := range envs {
		file, err := j.minion.Files.Read(env, j.topFile())
		top := topFile{}
		if err == nil {
			top, err = j.renderTop(env, file)
		} else if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		if err != nil {
			return nil, err
		}
		tops[i] = envTops{env, []topFile{top}}
	}
	for i := range tops {
		if err := j.includeTops(&tops[i]); err != nil {
			return nil, err
		}
	}
	return tops, nil
}

func (j *job) renderTop(env string, file *source.File) (topFile, error) {
	loaded, err := j.render(file, env, "")
	if err != nil {
		return topFile{}, err
	}
	if _, isMap := loaded.Data.(*value.Dict); !isMap && value.Truthy(loaded.Data) {
		return topFile{}, source.Place(file.At(0), shapeError{"the top file is not a map of environments"})
	}
	return topFile{dictOf(loaded.Data), file}, nil
}

// includeTops reads the top files that an environment's own includes. Theirs are not followed.
func (j *job) includeTops(tops *envTops) error {
	own := tops.files[0].data
	if own.Get("include") == nil {
		return nil
	}
	pos := own.PosOf(value.Str("include"))
	globs, err := j.rt.Collect(own.Delete(value.Str("include")))
	if err != nil || slices.ContainsFunc(globs, func(glob value.Value) bool { return !isText(glob) }) {
		return source.Place(pos, shapeError{"the top file's include is not a list of SLS names"})
	}
	done := map[string]bool{}
	for _, glob := range globs {
		for _, sls := range j.available(tops.env, textOf(glob)) {
			file, err := j.minion.Files.ReadSLS(tops.env, sls)
			if done[sls] || errors.Is(err, fs.ErrNotExist) {
				continue
			}
			if err != nil {
				return source.Place(pos, err)
			}
			top, err := j.renderTop(tops.env, file)
			if err != nil {
				return err
			}
			done[sls], tops.files = true, append(tops.files, top)
		}
	}
	return nil
}

// shapeError is a top file that rendered, but to something that Salt cannot read.
type shapeError struct{ message string }

func (e shapeError) Error() string { return e.message }

// forgivable reports whether err is a template's own failure, which Salt only logs for a top file.
func forgivable(err error) bool { return !errors.As(err, &shapeError{}) && !refused(err) }
