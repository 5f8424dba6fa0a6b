// Package c reads as much of C and C++ as a gperf table needs: one struct, and the initializers of its rows.
// It follows no #include, and gives types the sizes that they have on x86-64 Linux. Where a value would depend
// on something that the file does not show, it returns a [Fault] rather than a guess.
//
// [ReadStruct] reads the type of the rows, and [Struct.Row] then reads the values of each row. Both are in
// struct.go, so start there. The other files follow the order of the work:
//
//   - token.go cuts text into tokens, nest.go groups them by their brackets, and cursor.go walks over them.
//   - preprocess.go obeys #if and #define.
//   - type.go describes types. statement.go cuts code into declarations, which declare.go, declarator.go and
//     record.go turn into types.
//   - initialize.go deals the values of a row out to the members of the struct, and member.go lists the result.
//   - evaluate.go works out constant expressions, with the literals of literal.go and the arithmetic of constant.go.
package c
