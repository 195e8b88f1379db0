package fleet

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/saltrender/saltrender/internal/format/yamlio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// Dump is what each minion answered to a call such as grains.items, by its ID.
type Dump map[string]answer

// answer is one minion's map, or else why there is none.
type answer struct {
	data *value.Dict
	// Fleets are large, so the map may be left unparsed until it is needed: as JSON, or as YAML under its ID.
	json    *source.File
	yaml    *excerpt
	silence string
}

func (a answer) load() (*value.Dict, error) {
	switch {
	case a.json != nil:
		data, err := parse(a.json)
		mapping, _ := data.(*value.Dict)
		return mapping, err
	case a.yaml != nil:
		data, err := a.yaml.parse()
		outer, _ := data.(*value.Dict)
		for _, inner := range outer.All() {
			mapping, _ := inner.(*value.Dict)
			return mapping, nil
		}
		return nil, err
	}
	return a.data, nil
}

// loaded is the answer, parsed. One that does not parse stays as it is, for load to fail on.
func (a answer) loaded() answer {
	if data, err := a.load(); err == nil {
		return answer{data: data, silence: a.silence}
	}
	return a
}

// parse widens the limits that are meant for one template by the size of the dump.
func parse(file *source.File) (value.Value, error) {
	const memoryForAByte = 100
	rt := value.PlainRuntime()
	limits, size := &rt.Budget.Limits, len(file.Text)
	limits.Bytes += size
	limits.Steps += int64(size)
	limits.Memory += memoryForAByte * int64(size)
	limits.Time += time.Duration(size) * time.Microsecond
	return yamlio.ReadInput(rt, file)
}

// ReadDump reads what the salt command prints, as JSON or YAML and with or without --static,
// or a folder with one file for each minion.
func ReadDump(path string) (Dump, error) {
	dump := Dump{}
	read := dump.readFile
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		read = dump.readFolder
	}
	if err := read(path); err != nil {
		return nil, err
	}
	for _, a := range dump {
		if a.silence == "" {
			return dump, nil
		}
	}
	return nil, fmt.Errorf("%s: no minion has a map here; expected each minion's ID with its data, as salt '*' grains.items --out json prints", path)
}

func (d Dump) readFolder(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, extension := entry.Name(), strings.ToLower(filepath.Ext(entry.Name()))
		if entry.IsDir() || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "README") {
			continue
		}
		file, err := source.ReadAsSaved(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		if slices.Contains([]string{".json", ".yaml", ".yml", ".sls", ".txt"}, extension) {
			name = name[:len(name)-len(extension)]
		}
		data, err := parse(file)
		if err != nil {
			return err
		}
		id, data := unwrap(name, data)
		if err := d.add(file.At(0), id, answerOf(data)); err != nil {
			return err
		}
	}
	return nil
}

// unwrap takes one minion's data from under the key that salt or salt-call prints, if it has one.
func unwrap(id string, data value.Value) (string, value.Value) {
	outer, _ := data.(*value.Dict)
	for key, inner := range outer.All() {
		if name := value.Show(key); outer.Len() == 1 && (name == "local" || name == id || name == idGrain(inner)) {
			data = inner
		}
	}
	if own := idGrain(data); own != "" {
		id = own
	}
	return id, data
}

func idGrain(data value.Value) string {
	grains, _ := data.(*value.Dict)
	return value.Show(grains.Get("id"))
}

func (d Dump) readFile(path string) error {
	file, err := source.ReadAsSaved(path)
	if err != nil {
		return err
	}

	if strings.HasPrefix(strings.TrimSpace(file.Text), "{") {
		jsonErr := d.readJSON(file)
		if jsonErr == nil {
			return nil
		}
		// It may still be YAML in flow style, or JSON with comments.
		clear(d)
		if d.readYAML(file) != nil {
			return jsonErr
		}
		return nil
	}
	return d.readYAML(file)
}

// readJSON reads a run of objects: without --static, salt prints one for each minion.
func (d Dump) readJSON(file *source.File) error {
	decoder := json.NewDecoder(strings.NewReader(file.Text))
	for open := false; ; {
		token, err := decoder.Token()
		here := file.At(int(decoder.InputOffset()))
		id, isKey := token.(string)
		var raw json.RawMessage
		switch {
		case errors.Is(err, io.EOF) && !open:
			return nil
		case errors.Is(err, io.EOF):
			err = io.ErrUnexpectedEOF
		case err == nil && isKey:
			err = decoder.Decode(&raw)
		case err == nil && (token == json.Delim('{') || token == json.Delim('}')):
			open = !open
			continue
		case err == nil:
			err = errors.New("expected a map of minions")
		}
		if err != nil {
			return source.Errorf(here, "malformed JSON: %w", err)
		}
		end := int(decoder.InputOffset())
		reply := answer{json: &source.File{Path: file.Path + " (" + id + ")", Text: file.Text[end-len(raw) : end]}}
		if raw[0] != '{' || id == "local" {
			data, err := parse(reply.json)
			if err != nil {
				return err
			}
			id, reply = localID(id, data), answerOf(data)
		}
		if err := d.add(here, id, reply); err != nil {
			return err
		}
	}
}

// localID names the minion whose answer salt-call printed under "local".
func localID(key string, data value.Value) string {
	if id := idGrain(data); key == "local" && id != "" {
		return id
	}
	return key
}

func answerOf(data value.Value) answer {
	if mapping, isMap := data.(*value.Dict); isMap {
		return answer{data: mapping}
	}
	if complaint, isText := value.AsString(data); isText && strings.TrimSpace(complaint) != "" {
		first, _, _ := strings.Cut(strings.TrimSpace(complaint), "\n")
		return answer{silence: first}
	}
	return answer{silence: "it did not answer"}
}

// add prefers an answer to a silence, as a slow minion can give both.
func (d Dump) add(pos source.Pos, id string, reply answer) error {
	earlier, listed := d[id]
	switch {
	case listed && earlier.silence == "" && reply.silence == "":
		return source.Errorf(pos, "the minion '%s' is listed twice", id)
	case !listed || reply.silence == "":
		d[id] = reply
	}
	return nil
}
