package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
)

// source is the kernel's parsed and type-checked code.
type source struct {
	files     *token.FileSet
	pkg       *types.Package
	info      types.Info
	functions map[string]*ast.FuncDecl
}

func load(dir string, names ...string) (*source, error) {
	s := &source{
		files:     token.NewFileSet(),
		info:      types.Info{Types: map[ast.Expr]types.TypeAndValue{}},
		functions: map[string]*ast.FuncDecl{},
	}
	var parsed []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(s.files, filepath.Join(dir, name), nil, 0)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, file)
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				s.functions[function.Name.Name] = function
			}
		}
	}
	// Advance and Apply lead to the code that is being generated, so their bodies are left out.
	s.functions["Advance"].Body.List, s.functions["Apply"].Body.List = nil, nil

	var err error
	s.pkg, err = new(types.Config).Check("kernel", s.files, parsed, &s.info)
	return s, err
}

var amd64 = types.SizesFor("gc", "amd64")

func (s *source) sizeOf(typeName string) int {
	return int(amd64.Sizeof(s.pkg.Scope().Lookup(typeName).Type()))
}

func (s *source) offsetOf(typeName, field string) int {
	offset := 0
	for member := range s.pkg.Scope().Lookup(typeName).Type().Underlying().(*types.Struct).Fields() {
		if member.Name() == field {
			return offset
		}
		offset += int(amd64.Sizeof(member.Type())) // every field is made of 32-bit words: no padding
	}
	panic(typeName + " has no field " + field)
}
