//go:build unix

package main

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// running is the program, started in a folder of its own.
type running struct {
	*exec.Cmd
	t      *testing.T
	output *bufio.Scanner
}

func start(t *testing.T, files map[string]string, args ...string) running {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	r := running{Cmd: exec.CommandContext(ctx, "saltrender", args...), t: t}
	r.Dir, r.Env = t.TempDir(), append(os.Environ(), "GORACE="+noRaceDelay)
	for name, text := range files {
		r.save(name, text)
	}
	_, inErr := r.StdinPipe()
	output, outErr := r.StdoutPipe()
	r.Stderr, r.output = r.Stdout, bufio.NewScanner(output)
	if err := errors.Join(inErr, outErr, r.Start()); err != nil {
		t.Fatal(err)
	}
	return r
}

// save writes a file as many editors do: by renaming another over it.
func (r running) save(name, text string) {
	path := filepath.Join(r.Dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path+"~", []byte(text), 0o600), os.Rename(path+"~", path)); err != nil {
		r.t.Fatal(err)
	}
}

func (r running) await(text string) {
	r.t.Helper()
	for r.output.Scan() {
		if strings.Contains(r.output.Text(), text) {
			return
		}
	}
	r.t.Fatalf("it never printed %q", text)
}

func (r running) interrupt() {
	r.t.Helper()
	if err := errors.Join(r.Process.Signal(os.Interrupt), r.Wait()); r.ProcessState.ExitCode() != 130 {
		r.t.Errorf("after an interrupt: %v", err)
	}
}

func TestWatch(t *testing.T) {
	t.Parallel()
	const state = "{{ pillar.word }}: test.nop\n"
	r := start(t, map[string]string{"salt/a.sls": state, "extra.yaml": "word: first"}, "show", "a", "--pillar", "extra.yaml", "--watch")
	r.await("first:")
	for _, step := range [][3]string{
		{"extra.yaml", "word: second", "second:"},
		{"extra.yaml", "word: [", "--- failed"},
		{"extra.yaml", "word: third", "third:"},
		{"salt/a.sls", "include: [new.folder]", "no SLS matches 'new.folder'"},
		{"salt/new/folder/init.sls", "made: test.nop", "made:"},
		{"salt/new/folder/init.sls", "changed-on-{{ grains.os }}: test.nop", "changed-on-Ubuntu:"},
		{".saltrender.yaml", "os: rocky-9", "changed-on-Rocky:"},
	} {
		r.save(step[0], step[1])
		r.await(step[2])
	}
	r.interrupt()
}

func TestInterruptLeavesOnlyWholeFiles(t *testing.T) {
	t.Parallel()
	const size = 20000
	r := start(t, map[string]string{
		"salt/big": strings.Repeat("x", size),
		"salt/a.sls": "/first: {file.managed: [source: salt://big]}\n/remote: {file.managed: [source: 'https://example.com/a']}\n" +
			"{% for i in range(2000) %}/f{{ i }}: {file.managed: [source: salt://big]}\n{% endfor %}" +
			// More notices than a pipe holds keep it from finishing before the interrupt.
			"{% for i in range(2000) %}/r{{ i }}: {file.managed: [source: 'https://example.com/a']}\n{% endfor %}/last: {file.managed: [contents: x]}",
	}, "files", "a", "--dest", "out")
	r.await("skipped /remote")
	err := r.Process.Signal(os.Interrupt)
	for r.output.Scan() {
	}
	err = errors.Join(err, r.Wait())
	if r.ProcessState.ExitCode() != 130 {
		t.Errorf("after an interrupt: %v", err)
	}
	written, _ := os.ReadDir(filepath.Join(r.Dir, "out"))
	for _, entry := range written {
		if info, err := entry.Info(); err != nil || info.Size() != size || info.Mode() != fs.FileMode(0o600) || entry.Name()[0] != 'f' {
			t.Errorf("it left %v (%v)", fs.FormatFileInfo(info), err)
		}
	}
	if len(written) == 0 {
		t.Error("it wrote nothing")
	}
}
