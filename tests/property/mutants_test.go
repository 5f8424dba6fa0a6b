//go:build thorough

package property

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// A mutant is a generated file with one token changed.
//
// Building a program for each mutant would be far too slow, so one program has them all, and the variable mutantID
// selects one at run time. For that, the smallest statement or constant around the token, its holder, is written twice:
//
//	if mutantID == 7 { return a - b } else { return a + b }
//	var table = [...]int{mutantValue[int](8, 41, 42)}
type mutant struct {
	id         int
	start, end int    // the offsets of the token
	text       string // what replaces the token
	holder     ast.Node
}

// A subject is a generated file to make mutants of, with its syntax and types.
type subject struct {
	source string
	file   *ast.File
	info   *types.Info
}

// mutantSupport has stubs, for the type checker, of the helpers in testdata/mutation/main.go.txt.
const mutantSupport = `
	var mutantID int
	func mutantValue[T any](id int, changed, original T) T { return original }
	func mutantStep() {}`

// checkSource type-checks a file, and returns its errors too.
func checkSource(t *testing.T, source string) (*subject, []types.Error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", source+mutantSupport, parser.SkipObjectResolution)
	kit.Must(t, err)
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	var faults []types.Error
	config := types.Config{Importer: library{}, Error: func(err error) { faults = append(faults, err.(types.Error)) }}
	config.Check("main", positions, []*ast.File{file}, info) // its error is among the faults
	return &subject{source: source, file: file, info: info}, faults
}

// newSubject returns a file in which every loop counts its steps, since a mutant may loop for ever.
func newSubject(t *testing.T, source string) *subject {
	s, _ := checkSource(t, source)
	steps := insertions{}
	for node := range ast.Preorder(s.file) {
		switch loop := node.(type) {
		case *ast.ForStmt:
			steps[s.offset(loop.Body.Lbrace)+1] = "mutantStep();"
		case *ast.RangeStmt:
			steps[s.offset(loop.Body.Lbrace)+1] = "mutantStep();"
		}
	}
	s, _ = checkSource(t, steps.into(source))
	return s
}

func (s *subject) offset(pos token.Pos) int { return int(pos - s.file.FileStart) }

// insertions holds texts to insert into a source, by offset.
type insertions map[int]string

func (all insertions) into(source string) string {
	var text strings.Builder
	done := 0
	for _, offset := range slices.Sorted(maps.Keys(all)) {
		text.WriteString(source[done:offset] + all[offset])
		done = offset
	}
	return text.String() + source[done:]
}

// otherOperator holds what each operator is changed to. A "!" is dropped.
var otherOperator = map[token.Token]string{
	token.EQL: "!=", token.NEQ: "==", token.LSS: "<=", token.LEQ: "<", token.GTR: ">=", token.GEQ: ">",
	token.LAND: "||", token.LOR: "&&", token.NOT: "",
	token.ADD: "-", token.SUB: "+", token.MUL: "+", token.QUO: "*", token.INC: "--", token.DEC: "++",
	token.OR: "&", token.AND: "|", token.XOR: "|", token.AND_NOT: "&", token.SHL: ">>", token.SHR: "<<",
	token.ADD_ASSIGN: "-=", token.OR_ASSIGN: "&=", token.AND_NOT_ASSIGN: "|=",
}

// change returns the position and text of a node's own token, and a replacement for it.
// The position is token.NoPos if the node has no token to change.
func (s *subject) change(node ast.Node) (pos token.Pos, old, changed string) {
	operator := func(pos token.Pos, kind token.Token) (token.Pos, string, string) {
		if other, ok := otherOperator[kind]; ok {
			return pos, kind.String(), " " + other + " "
		}
		return token.NoPos, "", ""
	}
	switch node := node.(type) {
	case *ast.BinaryExpr:
		return operator(node.OpPos, node.Op)
	case *ast.UnaryExpr:
		if node.Op == token.NOT {
			return operator(node.OpPos, node.Op)
		}
	case *ast.IncDecStmt:
		return operator(node.TokPos, node.Tok)
	case *ast.AssignStmt:
		return operator(node.TokPos, node.Tok)
	case *ast.BasicLit:
		// A positive integer goes down, since one more might overflow its type.
		n, isInteger := new(big.Int).SetString(node.Value, 0)
		if isInteger && n.Sign() > 0 {
			return node.Pos(), node.Value, n.Sub(n, big.NewInt(1)).String()
		}
		return node.Pos(), node.Value, otherConstant(node.Value, constant.MakeFromLiteral(node.Value, node.Kind, 0))
	case *ast.Ident:
		if named, ok := s.info.Uses[node].(*types.Const); ok {
			return node.Pos(), node.Name, otherConstant(node.Name, named.Val())
		}
	}
	return token.NoPos, "", ""
}

// otherConstant returns an expression that differs in value from the constant with the given text.
func otherConstant(text string, value constant.Value) string {
	switch value.Kind() {
	case constant.Bool:
		return "(!" + text + ")"
	case constant.String:
		return `("?" + ` + text + ")"
	}
	return "(" + text + " + 1)"
}

// mutants alters each number, string, named constant and operator in the functions and the tables.
func (s *subject) mutants() (all []mutant) {
	var path []ast.Node // from the file down to the current node
	ast.Inspect(s.file, func(node ast.Node) bool {
		if node == nil {
			path = path[:len(path)-1]
			return true
		}
		path = append(path, node)
		pos, old, changed := s.change(node)
		holder := s.holderOf(path)
		if pos.IsValid() && holder != nil {
			start := s.offset(pos)
			id := len(all) + 1
			all = append(all, mutant{id: id, start: start, end: start + len(old), text: changed, holder: holder})
		}
		return true
	})
	return all
}

// holderOf returns the smallest part of the file around a token that can be written twice, or nil if there is none.
// The path has the nodes from the file down to the token.
func (s *subject) holderOf(path []ast.Node) (holder ast.Node) {
	const declarationDepth, functionBodyDepth = 1, 2
	for i := declarationDepth; i < len(path); i++ {
		switch node := path[i].(type) {
		case *ast.GenDecl:
			if i == declarationDepth && node.Tok == token.VAR {
				return s.constantOn(path)
			}
		case *ast.BlockStmt:
			if i == functionBodyDepth {
				holder = node
			}
		case *ast.AssignStmt:
			// The variables of a := would go out of scope if it were put in a block.
			if node.Tok != token.DEFINE && isStatementList(path[i-1]) {
				holder = node
			}
		case *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt,
			*ast.ReturnStmt, *ast.ExprStmt, *ast.IncDecStmt:
			if isStatementList(path[i-1]) {
				holder = node
			}
		}
	}
	return holder
}

func isStatementList(node ast.Node) bool {
	switch node.(type) {
	case *ast.BlockStmt, *ast.CaseClause:
		return true
	}
	return false
}

// constantOn returns the outermost constant expression on a path into the declaration of a variable.
// It returns nil for the key of an element or the length of an array, which a call cannot replace.
func (s *subject) constantOn(path []ast.Node) ast.Node {
	for i, node := range path {
		e, _ := node.(ast.Expr)
		if s.info.Types[e].Value == nil {
			continue
		}
		switch parent := path[i-1].(type) {
		case *ast.ArrayType:
			return nil
		case *ast.KeyValueExpr:
			if parent.Key == e {
				return nil
			}
		}
		return node
	}
	return nil
}

// with returns the text of the file with the given mutants in it.
func (s *subject) with(mutants []mutant) string {
	byHolder := map[ast.Node][]mutant{}
	for _, m := range mutants {
		byHolder[m.holder] = append(byHolder[m.holder], m)
	}
	all := insertions{}
	for holder := range ast.Preorder(s.file) {
		if byHolder[holder] != nil {
			before, after := s.around(holder, byHolder[holder])
			start, end := s.offset(holder.Pos()), s.offset(holder.End())
			// Outer holders come first, so where two share an offset this one opens later and closes sooner.
			all[start] += before
			all[end] = after + all[end]
		}
	}
	return all.into(s.source)
}

// around returns what to write before and after a holder, so that each of its mutants can take its place.
func (s *subject) around(holder ast.Node, mutants []mutant) (before, after string) {
	value, isValue := holder.(ast.Expr)
	if isValue {
		unqualified := func(*types.Package) string { return "" }
		typ := types.TypeString(types.Default(s.info.TypeOf(value)), unqualified)
		for _, m := range mutants {
			before += fmt.Sprintf("mutantValue[%s](%d, %s, ", typ, m.id, s.changedHolder(m))
		}
		return before, strings.Repeat(")", len(mutants))
	}
	for _, m := range mutants {
		before += fmt.Sprintf("if mutantID == %d { %s } else ", m.id, s.changedHolder(m))
	}
	return "{ " + before + "{ ", " } }"
}

// changedHolder returns the text of a mutant's holder with the token changed.
// Line directives make the mutant's id the file name of any error in that text.
func (s *subject) changedHolder(m mutant) string {
	text := s.source[s.offset(m.holder.Pos()):m.start] + m.text + s.source[m.end:s.offset(m.holder.End())]
	return fmt.Sprintf("/*line %d:1*/%s/*line original:1*/", m.id, text)
}

// compiling returns the mutants without those that do not compile.
func (s *subject) compiling(t *testing.T, mutants []mutant) []mutant {
	_, faults := checkSource(t, s.with(mutants))
	faulty := map[string]bool{}
	for _, fault := range faults {
		faulty[fault.Fset.Position(fault.Pos).Filename] = true
	}
	return slices.DeleteFunc(mutants, func(m mutant) bool { return faulty[strconv.Itoa(m.id)] })
}

// describe returns the line of a mutant, with the change marked.
func (s *subject) describe(m mutant) string {
	before := s.source[strings.LastIndex(s.source[:m.start], "\n")+1 : m.start]
	after, _, _ := strings.Cut(s.source[m.end:], "\n")
	return strings.TrimSpace(before + "«" + s.source[m.start:m.end] + "¦" + strings.TrimSpace(m.text) + "»" + after)
}
