package property

import (
	"fmt"
	"go/token"
	"go/types"
	"math"
	"strings"
)

// A callerFile builds Go code that uses all that a package exports, in each way that its types allow.
type callerFile struct {
	pkg        *types.Package
	imports    map[string]bool
	functions  strings.Builder // the entries of the type api in testdata/caller.go.txt
	assertions strings.Builder // declarations that compile only while the package stays compatible
}

// callerOf returns a file of package main that is written for pkg, but imports whatever is at importPath.
// The file declares a function of the given name, which returns the package's functions by name.
func callerOf(pkg *types.Package, importPath, function string) string {
	c := &callerFile{pkg: pkg, imports: map[string]bool{importPath: true}}
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) {
			c.use(pkg.Scope().Lookup(name))
		}
	}
	text := "package main\n"
	for path := range c.imports {
		text += fmt.Sprintf("import %q\n", path)
	}
	text += fmt.Sprintf("func %s() map[string]any {\nreturn map[string]any{\n%s}\n}\n", function, &c.functions)
	return text + c.assertions.String()
}

// spell returns a type as the file must write it, and notes the imports that this needs.
func (c *callerFile) spell(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg != c.pkg {
			c.imports[pkg.Path()] = true
		}
		return pkg.Name()
	})
}

func (c *callerFile) assert(format string, args ...any) {
	fmt.Fprintf(&c.assertions, format+"\n", args...)
}

func (c *callerFile) addFunction(name, expression string) {
	fmt.Fprintf(&c.functions, "%q: %s,\n", name, expression)
}

// use adds the uses of one exported name. Each spells out its type, so that a change of type does not compile.
func (c *callerFile) use(object types.Object) {
	name := c.pkg.Name() + "." + object.Name()
	t := c.spell(types.Default(object.Type()))
	switch object := object.(type) {
	case *types.Const:
		c.assert("const _ = %s", name)
		c.addFunction(object.Name(), fmt.Sprintf("func() %s { return %s }", t, name))
	case *types.Var:
		c.addFunction(object.Name(), fmt.Sprintf("func() %s { return %s }", t, name))
	case *types.Func:
		c.addFunction(object.Name(), fmt.Sprintf("(%s)(%s)", t, name))
	case *types.TypeName:
		c.useType(object.Type().(*types.Named))
	}
}

// extremes holds the least and the greatest value of each integer type that the drafts lead to.
var extremes = map[types.BasicKind][2]int64{
	types.Int8: {math.MinInt8, math.MaxInt8}, types.Uint8: {0, math.MaxUint8},
	types.Int16: {math.MinInt16, math.MaxInt16}, types.Uint16: {0, math.MaxUint16},
	types.Int32: {math.MinInt32, math.MaxInt32}, types.Uint32: {0, math.MaxUint32},
}

// useType adds the uses of a type: as the key of a map, with its extreme values, and through its fields and methods.
func (c *callerFile) useType(t *types.Named) {
	name := c.spell(t)
	c.assert("var _ *%s", name)
	// Programs hold a Dialect by pointer alone. Its unexported fields may change with any edit.
	if types.Comparable(t) && t.Obj().Name() != "Dialect" {
		c.assert("var _ map[%s]bool", name)
	}
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		for _, n := range extremes[underlying.Kind()] {
			c.assert("const _ = %s(%d)", name, n)
		}
	case *types.Struct:
		for field := range underlying.Fields() {
			if field.Exported() {
				c.assert("var _ *%s = &new(%s).%s", c.spell(field.Type()), name, field.Name())
			}
		}
	}
	for method := range t.Methods() {
		if method.Exported() {
			c.addFunction(t.Obj().Name()+"."+method.Name(), c.methodExpression(method))
		}
	}
}

// methodExpression returns a method as a function of its receiver, converted to the type that it has now:
//
//	(func(_ p.Perm, other p.Perm) bool)((p.Perm).Has)
func (c *callerFile) methodExpression(method *types.Func) string {
	signature := method.Signature()
	receiver := c.spell(signature.Recv().Type())
	opening := "func(_ " + receiver
	if signature.Params().Len() > 0 {
		opening += ", "
	}
	funcType := opening + strings.TrimPrefix(c.spell(signature), "func(")
	return fmt.Sprintf("(%s)((%s).%s)", funcType, receiver, method.Name())
}
