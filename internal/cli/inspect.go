package cli

import (
	"fmt"

	"github.com/rulec/rulec/gen"
)

// load reads the package that a pattern matches. It prints an error if there are several, or the rules are faulty.
func (s Session) load(pattern string) (*gen.Package, error) {
	sources, err := gen.Find(pattern)
	if err != nil {
		return nil, s.reportAs(ErrUsage, err)
	}
	if len(sources) > 1 {
		return nil, s.usageError("name one of them", "%s matches %d packages", pattern, len(sources))
	}
	pkg, err := sources[0].Load()
	return pkg, s.reportAs(ErrFault, err)
}

// Query prints the answer to a call on the package in dir. With explain, it also prints the steps that lead there.
func (s Session) Query(dir string, q gen.Query, explain bool) error {
	pkg, err := s.load(dir)
	if err != nil {
		return err
	}
	answerQuery := pkg.Query
	if explain {
		answerQuery = pkg.Explain
	}
	answer, err := answerQuery(q)
	if err != nil {
		return s.reportAs(ErrUsage, err)
	}
	fmt.Fprint(s.Stdout, answer.Render(s.Format))
	return nil
}

// Doc prints the Markdown reference of the package in dir.
func (s Session) Doc(dir string) error {
	pkg, err := s.load(dir)
	if err != nil {
		return err
	}
	fmt.Fprint(s.Stdout, pkg.Reference())
	return nil
}

// Dump prints the package in dir as JSON.
func (s Session) Dump(dir string) error {
	pkg, err := s.load(dir)
	if err != nil {
		return err
	}
	dump, err := pkg.Dump()
	if err != nil {
		return err
	}
	fmt.Fprintf(s.Stdout, "%s\n", dump)
	return nil
}

// Schema prints the JSON Schema of a rule file.
func (s Session) Schema() error {
	schema, err := gen.Schema()
	if err != nil {
		return err
	}
	fmt.Fprintf(s.Stdout, "%s\n", schema)
	return nil
}
