package gofile

import (
	"bytes"

	"github.com/dave/jennifer/jen"
)

// A batch is the text of consecutive declarations that were rendered in one call.
type batch struct {
	text []byte
	blob *blob // the value of the last declaration, if that is still to be appended
}

// Render returns the text of the file.
func (f *File) Render() ([]byte, error) {
	var batches []batch
	for rest := f.declarations(nil); len(rest) > 0; {
		n := batchLength(rest)
		rendered, err := f.renderBatch(rest[:n])
		if err != nil {
			return nil, err
		}
		batches = append(batches, rendered)
		rest = rest[n:]
	}

	// The head comes last, as jennifer learns of the imports while it renders.
	var head bytes.Buffer
	f.out.Group = new(jen.Group)
	f.out.NoFormat = false
	err := f.out.Render(&head)
	return joinBatches(head.Bytes(), batches), err
}

// batchLength returns how many of the first pieces can be rendered together, which is quicker than one by one.
// They must all need gofmt or all skip it, and only the last may have a blob.
func batchLength(pieces []piece) int {
	n := 1
	for n < len(pieces) && pieces[n].laidOut == pieces[0].laidOut && pieces[n-1].blob == nil {
		n++
	}
	return n
}

func (f *File) renderBatch(pieces []piece) (batch, error) {
	var declarations []jen.Code
	for _, p := range pieces {
		declarations = append(declarations, p.code)
	}
	last := pieces[len(pieces)-1]
	options := jen.Options{Open: "\n", Separator: "\n\n"}
	if last.blob == nil {
		options.Close = "\n"
	}
	code := jen.Custom(options, declarations...)
	if last.laidOut {
		text, err := f.renderUnformatted(code)
		return batch{text: text, blob: last.blob}, err
	}
	var text bytes.Buffer
	err := code.RenderWithFile(&text, f.out)
	return batch{text: text.Bytes()}, err
}

// renderUnformatted renders code without gofmt. Jennifer can do that only for a whole file,
// so this renders the file with the code and without it, and returns the difference.
func (f *File) renderUnformatted(code jen.Code) ([]byte, error) {
	var whole, head bytes.Buffer
	f.out.Group = new(jen.Group)
	f.out.NoFormat = true
	f.out.Add(code)
	if err := f.out.Render(&whole); err != nil {
		return nil, err
	}
	f.out.Group = new(jen.Group)
	err := f.out.Render(&head)
	return whole.Bytes()[head.Len():], err
}

// joinBatches concatenates the file in one allocation, as it may have many megabytes.
func joinBatches(head []byte, batches []batch) []byte {
	size := len(head)
	for _, b := range batches {
		size += len(b.text)
		if b.blob != nil {
			size += b.blob.size()
		}
	}
	text := append(make([]byte, 0, size), head...)
	for _, b := range batches {
		text = append(text, b.text...)
		if b.blob != nil {
			text = b.blob.appendTo(text)
		}
	}
	return text
}
