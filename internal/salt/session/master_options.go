package session

import "github.com/saltrender/saltrender/internal/python/value"

// MasterOptions are those of the master, which no one may change. They are nil without one.
func (s *Session) MasterOptions() *value.Dict {
	if s.renderer.master == nil {
		return nil
	}
	return s.renderer.master.opts
}
