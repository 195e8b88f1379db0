package worker

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
)

//go:embed python/*.py python/*/*.py
var embedded embed.FS

// bootstrap reads the sources from stdin. First it drops the current folder, which is the tree, from the import path.
const bootstrap = `import sys; sys.path = list(filter(None, sys.path)); import json; ` +
	`sources = json.loads(sys.stdin.buffer.readline()); exec(sources['boot.py'])`

const (
	longestStart = 2 * time.Minute // which lets a container start
	longestExit  = time.Second
)

// message is one line of the conversation. Its kind is ask, return or raise, or late from a worker that ran out of time.
type message struct {
	Kind    string  `json:"kind"`
	Changes [][]any `json:"changes"`
	Data    any     `json:"data"`
	// Only the worker sends these: where the tree's code is, innermost first, and the lines that an answer took.
	Aside bool             `json:"aside,omitempty"` // the question and its answer leave shared values alone
	Stack []place          `json:"stack,omitempty"`
	Lines map[string][]int `json:"lines,omitempty"`
}

type place struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

// process is one Python.
type process struct {
	command   *exec.Cmd
	input     io.Closer
	output    io.Closer
	encoder   *json.Encoder
	decoder   *json.Decoder
	complaint lastLine
	wait      func() error
}

func startProcess(ctx context.Context, words []string) (*process, error) {
	p := &process{command: exec.Command(words[0], slices.Concat(words[1:], []string{"-B", "-c", bootstrap})...)} //nolint:gosec,noctx // the user's own command, which outlives a run
	p.command.Env = append(os.Environ(), "PYTHONHASHSEED=0")
	p.command.Stderr, p.command.WaitDelay, p.wait = &p.complaint, longestExit, sync.OnceValue(p.command.Wait)
	input, inputErr := p.command.StdinPipe()
	output, outputErr := p.command.StdoutPipe()
	sources, sourcesErr := pythonSources()
	if err := cmp.Or(inputErr, outputErr, sourcesErr, p.command.Start()); err != nil {
		return nil, err
	}
	p.input, p.output, p.encoder, p.decoder = input, output, json.NewEncoder(input), json.NewDecoder(output)
	p.decoder.UseNumber()
	ctx, cancel := context.WithTimeout(ctx, longestStart)
	defer cancel()
	defer context.AfterFunc(ctx, p.kill)()
	if _, err := p.exchange(sources); err != nil {
		return nil, fmt.Errorf("%s did not start as a Python 3: %w", words[0], err)
	}
	return p, nil
}

func pythonSources() (map[string]string, error) {
	sources := map[string]string{}
	return sources, fs.WalkDir(embedded, "python", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := embedded.ReadFile(name)
		sources[strings.TrimPrefix(name, "python/")] = string(text)
		return err
	})
}

// exchange sends a line and reads the next. If it fails, the process has ended.
func (p *process) exchange(sent any) (received message, err error) {
	_ = p.encoder.Encode(sent) // A process that has ended may have left a last message.
	if err = p.decoder.Decode(&received); err == nil {
		return received, nil
	}
	p.end()
	if last := p.complaint.String(); last != "" {
		return received, fmt.Errorf("%s (%s)", last, p.command.ProcessState)
	}
	return received, cmp.Or(p.wait(), err)
}

// end lets the process exit, which it does at the end of its input, and otherwise kills it.
func (p *process) end() {
	_ = p.input.Close()
	defer time.AfterFunc(longestExit, p.kill).Stop()
	_ = p.wait()
}

// kill closes the pipes too, since the command may be a wrapper whose child lives on. Any goroutine may call it.
func (p *process) kill() {
	_, _, _ = p.command.Process.Kill(), p.input.Close(), p.output.Close()
}

// lastLine keeps the end of what is written to it.
type lastLine struct{ tail []byte }

func (l *lastLine) Write(data []byte) (int, error) {
	const longest = 500
	l.tail = append(l.tail, data...)
	l.tail = l.tail[max(len(l.tail)-longest, 0):]
	return len(data), nil
}

func (l *lastLine) String() string {
	text := strings.TrimSpace(string(l.tail))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
