package jsonquery

import (
	"cmp"

	"github.com/jmespath-community/go-jmespath/pkg/parsing"

	"github.com/saltrender/saltrender/internal/python/value"
)

// reference is an expression passed to a function, as in &name.
type reference struct{ tree node }

func (*reference) Type() string { return "expref" }

func (q *query) evaluate(tree node, current value.Value) (value.Value, error) {
	if err := q.rt.Budget.Enter(); err != nil {
		return nil, err
	}
	defer q.rt.Budget.Leave()
	switch tree.NodeType {
	case parsing.ASTIdentity, parsing.ASTCurrentNode:
		return current, nil
	case parsing.ASTLiteral:
		return q.literals[int(tree.Value.(float64))], nil
	case parsing.ASTExpRef:
		return &reference{tree.Children[0]}, nil
	case parsing.ASTField:
		dict, _ := current.(*value.Dict)
		if undefined, ok := current.(*value.Undefined); ok {
			return nil, undefined.Fail()
		}
		return cmp.Or(dict.Get(tree.Value.(string)), value.None), nil
	case parsing.ASTIndex, parsing.ASTSlice:
		return q.index(tree, current)
	case parsing.ASTMultiSelectList, parsing.ASTMultiSelectHash:
		return q.selectSeveral(tree, current)
	case parsing.ASTFunctionExpression:
		args, err := q.evaluateEach(tree.Children, current)
		if err != nil {
			return nil, err
		}
		return q.call(tree.Value.(string), args)
	}
	left, err := q.evaluate(tree.Children[0], current)
	if err != nil {
		return nil, err
	}
	return q.operate(tree, left, current)
}

// operate finishes a node whose first child has given left.
func (q *query) operate(tree node, left, current value.Value) (value.Value, error) {
	switch tree.NodeType {
	case parsing.ASTSubexpression, parsing.ASTIndexExpression, parsing.ASTPipe:
		return q.evaluate(tree.Children[1], left)
	case parsing.ASTOrExpression, parsing.ASTAndExpression:
		if isTrue(left) == (tree.NodeType == parsing.ASTOrExpression) {
			return left, nil
		}
		return q.evaluate(tree.Children[1], current)
	case parsing.ASTNotExpression:
		return value.Bool(kindOf(left) != "number" && !value.Truthy(left)), nil
	case parsing.ASTComparator:
		right, err := q.evaluate(tree.Children[1], current)
		if err != nil {
			return nil, err
		}
		return q.compare(tree.Value.(parsing.TokType), left, right)
	case parsing.ASTFlatten:
		return q.flatten(left)
	case parsing.ASTValueProjection:
		if dict, ok := left.(*value.Dict); ok {
			return q.project(tree, valuesOf(dict))
		}
		return value.None, nil
	case parsing.ASTProjection, parsing.ASTFilterProjection:
		if list, ok := left.(*value.List); ok {
			return q.project(tree, list)
		}
		return value.None, nil
	}
	return left, nil
}

func (q *query) evaluateEach(trees []node, current value.Value) (results []value.Value, err error) {
	results = make([]value.Value, len(trees))
	for i := 0; i < len(trees) && err == nil; i++ {
		results[i], err = q.evaluate(trees[i], current)
	}
	return results, err
}

func (q *query) index(tree node, current value.Value) (value.Value, error) {
	list, ok := current.(*value.List)
	if !ok {
		return value.None, nil
	}
	if index, ok := tree.Value.(int); ok {
		if index < -list.Len() || index >= list.Len() {
			return value.None, nil
		}
		return q.rt.Subscript(list, value.Int(index))
	}
	var bounds [3]value.Value
	for i, bound := range tree.Value.([]*int) {
		if bound != nil {
			bounds[i] = value.Int(*bound)
		}
	}
	return q.rt.Slice(list, bounds[0], bounds[1], bounds[2])
}

func (q *query) selectSeveral(tree node, current value.Value) (value.Value, error) {
	if current == value.None {
		return current, nil
	}
	selected, err := q.evaluateEach(tree.Children, current)
	if tree.NodeType == parsing.ASTMultiSelectList || err != nil {
		return value.NewList(selected...), err
	}
	dict := q.rt.NewDict(value.Plain)
	for i, pair := range tree.Children {
		dict.Set(value.Str(pair.Value.(string)), selected[i])
	}
	return dict, nil
}

func (q *query) flatten(v value.Value) (value.Value, error) {
	list, ok := v.(*value.List)
	if !ok {
		return value.None, nil
	}
	flat := value.NewList()
	for _, item := range list.Items {
		flat.Append(asArray(item).Items...)
		if err := q.rt.Budget.AllowItems(flat.Len()); err != nil {
			return nil, err
		}
	}
	return flat, nil
}

// project evaluates the second child for each item that the third, if there is one, accepts.
func (q *query) project(tree node, list *value.List) (value.Value, error) {
	projected := value.NewList()
	for _, item := range list.Items {
		verdicts, err := q.evaluateEach(tree.Children[2:], item)
		if err != nil {
			return nil, err
		}
		if len(verdicts) > 0 && !isTrue(verdicts[0]) {
			continue
		}
		if item, err = q.evaluate(tree.Children[1], item); err != nil {
			return nil, err
		}
		if item != value.None {
			projected.Append(item)
		}
	}
	return projected, nil
}

func (q *query) compare(operator parsing.TokType, left, right value.Value) (value.Value, error) {
	var order value.Op
	switch operator {
	case parsing.TOKLT:
		order = value.Lt
	case parsing.TOKLTE:
		order = value.Le
	case parsing.TOKGT:
		order = value.Gt
	case parsing.TOKGTE:
		order = value.Ge
	default:
		equal, err := q.rt.Equal(left, right)
		equal = equal && (kindOf(left) == "boolean") == (kindOf(right) == "boolean")
		return value.Bool(equal == (operator == parsing.TOKEQ)), err
	}
	if !isOrdered(left) || !isOrdered(right) {
		return value.None, nil
	}
	holds, err := q.rt.Compare(order, left, right)
	return value.Bool(holds), err
}

// kindOf is JMESPath's name for the type of a value, or else Python's.
func kindOf(v value.Value) string {
	switch v.(type) {
	case value.NoneType:
		return "null"
	case value.Bool:
		return "boolean"
	case value.Int, *value.BigInt, value.Float:
		return "number"
	case value.Str:
		return "string"
	case *value.List:
		return "array"
	case *value.Dict:
		return "object"
	}
	return v.Type()
}

func isOrdered(v value.Value) bool {
	_, isText := value.AsString(v)
	return isText || kindOf(v) == "number"
}

// isTrue is JMESPath's truth, in which zero is true.
func isTrue(v value.Value) bool {
	switch v.(type) {
	case value.NoneType, value.Bool, value.Str, value.Markup, *value.List, *value.Dict:
		return value.Truthy(v)
	}
	return true
}

func asArray(v value.Value) *value.List {
	if list, ok := v.(*value.List); ok {
		return list
	}
	return value.NewList(v)
}

func valuesOf(dict *value.Dict) *value.List {
	values := value.NewList()
	for _, v := range dict.All() {
		values.Append(v)
	}
	return values
}
