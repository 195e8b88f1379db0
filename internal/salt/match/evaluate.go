package match

import "github.com/saltrender/saltrender/internal/python/value"

// token is an operator, or the verdict on one term.
type token struct {
	operator string
	verdict  value.Value
}

// maxNesting is how many parentheses Python's parser accepts.
const maxNesting = 200

// evaluate combines verdicts as Python's eval does, which Salt hands them to.
// An expression that Python would refuse matches nothing.
func evaluate(tokens []token) value.Value {
	e := evaluator{rest: tokens}
	result := e.or()
	if result == nil || e.malformed || len(e.rest) > 0 {
		return value.Bool(false)
	}
	return result
}

// evaluator's methods return nil for a part that raises if it is reached.
type evaluator struct {
	rest      []token
	depth     int
	malformed bool
}

func (e *evaluator) take(operator string) bool {
	if e.malformed || len(e.rest) == 0 || e.rest[0].operator != operator {
		return false
	}
	e.rest = e.rest[1:]
	return true
}

func (e *evaluator) or() value.Value {
	result := e.and()
	for e.take("or") {
		if next := e.and(); result != nil && !value.Truthy(result) {
			result = next
		}
	}
	return result
}

func (e *evaluator) and() value.Value {
	result := e.not()
	for e.take("and") {
		if next := e.not(); value.Truthy(result) {
			result = next
		}
	}
	return result
}

func (e *evaluator) not() value.Value {
	negated := e.take("not")
	result := e.operand()
	// A group that follows an operand is a call of it.
	for e.take("(") {
		e.group()
		result = nil
	}
	if negated && result != nil {
		return value.Bool(!value.Truthy(result))
	}
	return result
}

func (e *evaluator) operand() value.Value {
	if e.take("(") {
		return e.group()
	}
	if len(e.rest) == 0 || e.rest[0].verdict == nil {
		e.malformed = true
		return nil
	}
	verdict := e.rest[0].verdict
	e.rest = e.rest[1:]
	return verdict
}

func (e *evaluator) group() value.Value {
	if e.take(")") {
		return value.NewTuple()
	}
	e.depth++
	if e.depth > maxNesting {
		e.malformed = true
		return nil
	}
	result := e.or()
	e.depth--
	e.malformed = !e.take(")")
	return result
}
