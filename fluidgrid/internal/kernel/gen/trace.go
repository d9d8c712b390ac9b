package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"log"
	"slices"
	"strings"
)

// pass is a lane function with every call inlined.
type pass struct {
	name       string
	takesFluid bool
	steps      []*step
}

// step is one operation. Its op is a Go operator, a function from ops.go, or
// one of const, fluid, load, store and mark.
type step struct {
	id    int
	op    string
	args  []*step
	value int    // of a const
	field string // of Fluid, Row or Marks
	row   string // "north", "row" or "south"
	lane  int    // offset from the current lane
}

// value is what a name stands for while tracing: a step, a struct, or one of
// the lane function's own parameters.
type value struct {
	step      *step
	fields    map[string]value
	parameter string
}

type scope map[string]value

type tracer struct {
	*source
	pass *pass
	seen map[string]*step // lets equal expressions share a step
}

var primitives = []string{"min", "max", "abs", "pick", "along", "quotient"}

// trace flattens the function called name+"Lane". Each of its results sets a
// bit in the field of Marks with the same name.
func (s *source) trace(name string) *pass {
	t := tracer{s, &pass{name: name}, map[string]*step{}}
	function := s.functions[name+"Lane"]

	var args []value
	for _, parameter := range namesIn(function.Type.Params) {
		args = append(args, value{parameter: parameter})
		t.pass.takesFluid = t.pass.takesFluid || parameter == "f"
	}
	marks := namesIn(function.Type.Results)
	for i, result := range t.inline(function, args) {
		t.add(step{op: "mark", field: strings.ToUpper(marks[i][:1]) + marks[i][1:]}, result)
	}
	return t.pass
}

func namesIn(list *ast.FieldList) (names []string) {
	for _, field := range list.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

func (t *tracer) add(s step, args ...value) value {
	key := fmt.Sprint(s)
	for _, arg := range args {
		s.args = append(s.args, arg.step)
		key += fmt.Sprint(" ", arg.step.id)
	}
	if t.seen[key] == nil {
		s.id = len(t.pass.steps)
		t.seen[key] = &s
		t.pass.steps = append(t.pass.steps, &s)
	}
	return value{step: t.seen[key]}
}

func (t *tracer) inline(function *ast.FuncDecl, args []value) []value {
	names := scope{}
	for i, name := range namesIn(function.Type.Params) {
		names[name] = args[i]
	}
	for _, statement := range function.Body.List {
		switch statement := statement.(type) {
		case *ast.ReturnStmt:
			return t.evaluateAll(names, statement.Results)
		case *ast.AssignStmt:
			t.assign(names, statement)
		default:
			t.refuse(statement)
		}
	}
	return nil
}

func (t *tracer) assign(names scope, statement *ast.AssignStmt) {
	if statement.Tok != token.ASSIGN && statement.Tok != token.DEFINE {
		t.refuse(statement)
	}
	for i, v := range t.evaluateAll(names, statement.Rhs) {
		switch target := statement.Lhs[i].(type) {
		case *ast.Ident:
			names[target.Name] = v
		case *ast.IndexExpr:
			t.add(t.access("store", names, target), v)
			t.seen[fmt.Sprint(t.access("load", names, target))] = v.step
		default:
			t.refuse(target)
		}
	}
}

// access reads an expression such as south.Level[x+1].
func (t *tracer) access(op string, names scope, e *ast.IndexExpr) step {
	selector := e.X.(*ast.SelectorExpr)
	lane, ok := map[string]int{"x - 1": -1, "x": 0, "x + 1": 1}[types.ExprString(e.Index)]
	if !ok {
		t.refuse(e)
	}
	return step{op: op, row: t.evaluate(names, selector.X).parameter, field: selector.Sel.Name, lane: lane}
}

func (t *tracer) evaluateAll(names scope, list []ast.Expr) (values []value) {
	for _, e := range list {
		if call, ok := e.(*ast.CallExpr); ok {
			values = append(values, t.call(names, call)...)
		} else {
			values = append(values, t.evaluate(names, e))
		}
	}
	return values
}

func (t *tracer) call(names scope, call *ast.CallExpr) []value {
	name, args := types.ExprString(call.Fun), t.evaluateAll(names, call.Args)
	if slices.Contains(primitives, name) {
		return []value{t.add(step{op: name}, args...)}
	}
	if t.functions[name] == nil {
		t.refuse(call)
	}
	return t.inline(t.functions[name], args)
}

func (t *tracer) evaluate(names scope, e ast.Expr) value {
	if known := t.info.Types[e].Value; known != nil {
		n, _ := constant.Int64Val(known)
		return t.add(step{op: "const", value: int(n)})
	}
	switch e := e.(type) {
	case *ast.Ident:
		return names[e.Name]
	case *ast.ParenExpr:
		return t.evaluate(names, e.X)
	case *ast.CallExpr:
		return t.call(names, e)[0]
	case *ast.IndexExpr:
		return t.add(t.access("load", names, e))
	case *ast.BinaryExpr:
		return t.add(step{op: e.Op.String()}, t.evaluate(names, e.X), t.evaluate(names, e.Y))
	case *ast.UnaryExpr:
		if e.Op == token.SUB {
			return t.add(step{op: "-"}, t.add(step{op: "const"}), t.evaluate(names, e.X))
		}
	case *ast.SelectorExpr:
		if owner := t.evaluate(names, e.X); owner.fields != nil {
			return owner.fields[e.Sel.Name]
		}
		return t.add(step{op: "fluid", field: e.Sel.Name})
	case *ast.CompositeLit:
		layout, fields := t.info.Types[e].Type.Underlying().(*types.Struct), map[string]value{}
		for i, v := range t.evaluateAll(names, e.Elts) {
			fields[layout.Field(i).Name()] = v
		}
		return value{fields: fields}
	}
	t.refuse(e)
	return value{}
}

func (t *tracer) refuse(node ast.Node) {
	log.Fatalf("%v: not translatable: keep to straight-line code over the operations in ops.go", t.files.Position(node.Pos()))
}
