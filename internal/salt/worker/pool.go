// Package worker runs a tree's own Python on a real Python: its #! py files, and its modules, utilities, grains and
// external pillars. The Python half of it lies in the folder python, and is sent to each process as that starts.
package worker

import (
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

	mutex  sync.Mutex
	idle   []*process
	closed bool
}

// NewPool checks a command that starts a Python, with any arguments as a shell would split them. It starts nothing.
func NewPool(command string) (*Pool, error) {
	if _, err := exec.LookPath(command); err == nil {
		return &Pool{command: []string{command}}, nil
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
	return &Pool{command: words}, nil
}

// Close ends the idle processes, and the others as their runs end. A nil Pool has none.
func (p *Pool) Close() {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, idle := range p.idle {
		idle.end()
	}
	p.idle, p.closed = nil, true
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
	if p.closed {
		used.end()
	} else {
		p.idle = append(p.idle, used)
	}
}
