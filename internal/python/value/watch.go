package value

// Watch notes what a run reads of the dicts that it is set on, and of their copies.
// A dict tells it of every lookup, so it cannot miss a way of reading. A nil Watch notes nothing.
type Watch struct {
	// Keys were looked up, or set. All that lies below one counts as read.
	Keys map[string]bool
	// Whole says that a dict was walked.
	Whole bool
	// Questions were asked about a value that was read while the watch was paused. Only their answers were used.
	Questions map[Question]bool

	pauses int
}

// Question is a test of some kind, with its argument.
type Question struct{ Kind, Argument string }

// NewWatch starts to watch some dicts.
func NewWatch(dicts ...*Dict) *Watch {
	w := &Watch{Keys: map[string]bool{}, Questions: map[Question]bool{}}
	w.Add(dicts...)
	return w
}

// Add watches more dicts.
func (w *Watch) Add(dicts ...*Dict) {
	for _, d := range dicts {
		d.watch = w
	}
}

// Pause stops the noting until Resume, for code that only moves values between watched dicts.
func (w *Watch) Pause() *Watch {
	if w != nil {
		w.pauses++
	}
	return w
}

// Resume ends a Pause.
func (w *Watch) Resume() {
	if w != nil {
		w.pauses--
	}
}

// Ask notes a question.
func (w *Watch) Ask(question Question) {
	if w.noting() {
		w.Questions[question] = true
	}
}

// Read notes a key.
func (w *Watch) Read(key string) {
	if w.noting() {
		w.Keys[key] = true
	}
}

func (w *Watch) readAll() {
	if w.noting() {
		w.Whole = true
	}
}

func (w *Watch) noting() bool { return w != nil && w.pauses == 0 }
