// Splits PTX text into tokens.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace acu::sim::ptx {

// PTX that is malformed or that the simulator does not support.
class Error : public std::runtime_error {
 public:
  Error(uint32_t line, const std::string& reason);
  uint32_t line() const { return line_; }

 private:
  uint32_t line_;
};

struct Token {
  // A word keeps its dots (`ld.global.f32`, `%tid.x`); a directive is one `.name`.
  enum class Kind : uint8_t { kEnd, kWord, kDirective, kNumber, kString, kPunctuation };
  Kind kind = Kind::kEnd;
  std::string_view text;
  uint32_t line = 0;
};

// Tokens point into the text, which must outlive them.
class Lexer {
 public:
  explicit Lexer(std::string_view text, uint32_t first_line = 1);

  const Token& peek() const { return token_; }
  bool at(Token::Kind kind) const { return token_.kind == kind; }
  Token next();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  std::string_view expect_word();
  uint64_t expect_integer(uint64_t most = UINT64_MAX);
  // Passes over `{ ... }`, and gives it with its braces.
  std::string_view skip_braces();

  [[noreturn]] void fail(const std::string& reason) const;
  [[noreturn]] void fail_expecting(std::string_view wanted) const;

 private:
  void scan();
  void skip_blanks();
  size_t end_of_word(size_t from, bool with_dots) const;
  size_t end_of_number() const;
  size_t end_of_string() const;

  std::string_view rest_;
  uint32_t line_;
  Token token_;
};

}  // namespace acu::sim::ptx
