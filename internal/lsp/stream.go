package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/sourcegraph/jsonrpc2"
)

// A stream reads and writes messages. It leaves writing to package jsonrpc2, but does its own reading: that package
// hangs up on a malformed message, whereas a stream replies with an error and goes on.
type stream struct {
	jsonrpc2.ObjectStream
	in    *bufio.Reader
	atEnd func() // called when the input ends or fails
}

// A pipe joins an input and an output into the one value that package jsonrpc2 needs.
type pipe struct {
	io.ReadCloser
	io.Writer
}

func newStream(in io.Reader, out io.Writer, atEnd func()) *stream {
	both := pipe{ReadCloser: io.NopCloser(in), Writer: out}
	return &stream{
		ObjectStream: jsonrpc2.NewBufferedStream(both, jsonrpc2.VSCodeObjectCodec{}),
		in:           bufio.NewReader(in),
		atEnd:        atEnd,
	}
}

// ReadObject decodes the next well-formed message into the value that message points to.
func (s *stream) ReadObject(message any) error {
	for {
		body, err := s.readFrame()
		if err != nil {
			s.atEnd()
			return err
		}
		err = json.Unmarshal(body, message)
		if err == nil {
			return nil
		}
		s.refuse(body, err)
		reflect.ValueOf(message).Elem().SetZero() // the failed attempt may have filled some fields
	}
}

// An errorReply answers a message that could not be decoded. Unlike a jsonrpc2.Response, it can have a null ID.
type errorReply struct {
	Version string         `json:"jsonrpc"`
	ID      *jsonrpc2.ID   `json:"id"`
	Error   jsonrpc2.Error `json:"error"`
}

// refuse tells the editor why the body of a message could not be decoded.
func (s *stream) refuse(body []byte, why error) {
	failure := jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: why.Error()}
	if !json.Valid(body) {
		failure.Code = jsonrpc2.CodeParseError
	}
	s.WriteObject(errorReply{Version: "2.0", Error: failure})
}

// readFrame returns the body of the next message.
func (s *stream) readFrame() ([]byte, error) {
	length, err := s.readHeader()
	if err != nil {
		return nil, err
	}
	// The buffer grows with what arrives, so a header cannot make it take memory by claiming a huge length.
	var body bytes.Buffer
	_, err = io.CopyN(&body, s.in, length)
	return body.Bytes(), err
}

// readHeader reads up to the blank line that ends a header, and returns its Content-Length. It skips a header that
// has none. The field need not start its line, since it may follow the body of a skipped message.
func (s *stream) readHeader() (length int64, err error) {
	length = -1 // none so far
	for {
		line, err := s.in.ReadString('\n')
		if err != nil {
			return 0, err
		}
		if strings.TrimSpace(line) == "" && length >= 0 {
			return length, nil
		}
		if _, value, found := strings.Cut(strings.ToLower(line), "content-length:"); found {
			// What is not a number gives 0, and the empty message is then refused.
			length, _ = strconv.ParseInt(strings.TrimSpace(value), 10, 64)
		}
	}
}
