// Package worker runs a tree's own Python on a real Python: its #! py files, and its modules, utilities, grains and
// external pillars. The Python half of it lies in the folder python, and is sent to each process as that starts.
package worker

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"sync"

	"github.com/google/shlex"

	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/source/account"
	"github.com/saltrender/saltrender/internal/support/memo"
)

// Pool lends each run a process of its own, and keeps that for the next. So there are as many as minions render at once.
// It is safe for concurrent use.
type Pool struct {
	command []string
	lines   memo.Map[*source.File, *account.Parts]

	mutex   sync.Mutex
	started map[*process]bool
	idle    []*process
	closed  bool
}

// NewPool checks a command that starts a Python, with any arguments as a shell would split them. It starts nothing.
func NewPool(command string) (*Pool, error) {
	if _, err := exec.LookPath(command); err == nil {
		return &Pool{command: []string{command}, started: map[*process]bool{}}, nil
	}
	words, err := shlex.Split(command)
	if err == nil && len(words) == 0 {
		err = errors.New("it is empty")
	}
	if err == nil {
		_, err = exec.LookPath(words[0])
	}
	if err != nil {
		return nil, fmt.Errorf("the Python command cannot be run: %w", err)
	}
	return &Pool{command: words, started: map[*process]bool{}}, nil
}

// Close ends every process, also those of sessions that were not closed. A nil Pool has none.
func (p *Pool) Close() {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for started := range p.started {
		started.end()
	}
	p.started, p.idle, p.closed = nil, nil, true
}

// take lends an idle process, or starts one.
func (p *Pool) take(ctx context.Context) (*process, error) {
	if idle := p.takeIdle(); idle != nil {
		return idle, nil
	}
	started, err := startProcess(ctx, p.command)
	if err != nil {
		return nil, err
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.closed {
		started.end()
		return nil, errors.New("its renderer is closed")
	}
	p.started[started] = true
	return started, nil
}

// takeIdle is nil if every process is in use.
func (p *Pool) takeIdle() *process {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	last := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return last
}

func (p *Pool) giveBack(used *process) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.closed {
		p.idle = append(p.idle, used)
	}
}

// discard ends a process that is lent.
func (p *Pool) discard(used *process) {
	used.end()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	delete(p.started, used)
}
