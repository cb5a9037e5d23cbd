// Finds the declarations that have no initializer, and adds the code that sets them to zero.

#include "raster/glsl/front/unset_variables.h"

#include <fmt/core.h>

#include <deque>
#include <utility>

#include "raster/glsl/front/constant_integers.h"
#include "raster/glsl/front/token_edits.h"
#include "raster/glsl/front/zero_values.h"

namespace raster::glsl {
namespace {

// Reads the declarations of a valid shader, and passes over everything else. In GLSL a type is
// followed by a name only in a declaration, so statements and expressions need no parsing.
class DeclarationZeroer {
public:
    explicit DeclarationZeroer(const std::string& text) {
        // A directive is kept as part of the space before the next token.
        std::string directives;
        for (Token& token : tokensOfGenerated(text)) {
            if (token.isInDirective) {
                directives += token.spaceBefore + token.text;
            } else {
                token.spaceBefore.insert(0, std::exchange(directives, ""));
                tokens_.push_back(std::move(token));
            }
        }
        after_.resize(tokens_.size());
    }

    std::string zeroedText(Stage stage) {
        // A shader that declares gl_PerVertex again may leave gl_Position out of it.
        if (stage != Stage::Fragment &&
            (has(tokens_, "gl_Position") || !has(tokens_, "gl_PerVertex"))) {
            beforeMain_ += " gl_Position = vec4(0);";
        }
        if (stage == Stage::Fragment && has(tokens_, "gl_FragDepth")) {
            beforeMain_ += " gl_FragDepth = gl_FragCoord.z;";
        }
        while (at_ < tokens_.size()) {
            takeStatementPart();
        }
        std::string text;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            text += tokens_[i].spaceBefore + tokens_[i].text + after_[i];
        }
        // A new main() at the end can see every global, also one that follows the shader's own.
        return fmt::format("{}\nvoid main() {{{} {}(); }}\n", text, beforeMain_, mainName_);
    }

private:
    enum class Storage { Plain, Constant, Output, Given };

    struct Scope {
        std::size_t brace = 0;  // the token index of its opening brace
        std::map<std::string, DeclaredStruct*> structs{};
        std::map<std::string, std::optional<int>> constants{};
        std::optional<DeclaredType> resultType{};  // if it is the body of a function
    };

    std::string_view word(std::size_t ahead = 0) const { return wordAt(tokens_, at_ + ahead); }
    std::string_view wordBefore() const { return at_ > 0 ? wordAt(tokens_, at_ - 1) : ";"; }
    bool isAtName() const { return at_ < tokens_.size() && tokens_[at_].isWord(); }
    bool take(std::string_view wanted) {
        const bool isThere = word() == wanted;
        at_ += isThere ? 1 : 0;
        return isThere;
    }

    // Moves to the next of these tokens that is outside brackets, and returns the tokens that it
    // skipped.
    std::span<const Token> takeUpTo(std::initializer_list<std::string_view> signs) {
        const std::size_t first = at_;
        for (int depth = 0; at_ < tokens_.size() && (depth > 0 || !isOneOf(word(), signs)); ++at_) {
            depth += isOneOf(word(), {"(", "[", "{"})   ? 1
                     : isOneOf(word(), {")", "]", "}"}) ? -1
                                                        : 0;
        }
        return std::span(tokens_).subspan(first, at_ - first);
    }

    // Moves past one whole statement.
    void takeStatement() {
        const std::string_view first = word();
        if (isOneOf(first, {"if", "for", "while", "switch"})) {
            at_ += 2;
            takeUpTo({")"});
            ++at_;
            takeStatement();
            if (first == "if" && take("else")) {
                takeStatement();
            }
            return;
        }
        if (take("do")) {
            takeStatement();
        }
        takeUpTo({first == "{" && take("{") ? "}" : ";"});
        ++at_;
    }

    std::size_t endOfStatementAt(std::size_t first) {
        const std::size_t before = std::exchange(at_, first);
        takeStatement();
        return std::exchange(at_, before);
    }

    template <class Meaning>
    Meaning lookUp(std::map<std::string, Meaning> Scope::* names, const std::string& name) const {
        const auto innermost =
            std::find_if(scopes_.rbegin(), scopes_.rend(),
                         [&](const Scope& scope) { return (scope.*names).contains(name); });
        return innermost != scopes_.rend() ? (*innermost.*names).at(name) : Meaning();
    }

    std::optional<int> valueOf(std::span<const Token> expression) const {
        return integerValueOf(
            expression, [&](const std::string& name) { return lookUp(&Scope::constants, name); });
    }

    void takeStatementPart() {
        const std::size_t first = at_;
        if (at_ >= loopEnd_ && isOneOf(word(), {"for", "while", "do"})) {
            loopEnd_ = endOfStatementAt(at_);
        }
        if (take("{")) {
            scopes_.push_back({.brace = first});
        } else if (word() == "}" && scopes_.size() > 1) {
            closeScope();
        } else {
            takeDeclaration();
            at_ = std::max(at_, first + 1);
        }
    }

    void closeScope() {
        // A function whose last statement is no `return` may reach its end.
        if (const std::optional<DeclaredType>& result = scopes_.back().resultType) {
            std::size_t statement = at_ - 1;
            while (wordBefore() == ";" && !isOneOf(tokens_[statement - 1].text, {";", "{", "}"})) {
                --statement;
            }
            if (tokens_[statement].text != "return") {
                const std::optional<std::string> zero = zeros_.expressionFor(*result);
                tokens_[at_].spaceBefore += zero ? fmt::format(" return {}; ", *zero) : "";
            }
        }
        scopes_.pop_back();
        ++at_;
    }

    Storage takeQualifiers() {
        Storage storage = Storage::Plain;
        for (;; ++at_) {
            if (word() == "layout" && word(1) == "(") {
                at_ += 2;
                takeUpTo({")"});
            } else if (isOneOf(word(), {"in", "inout", "uniform"})) {
                storage = Storage::Given;
            } else if (isOneOf(word(), {"const", "out"})) {
                storage = word() == "out" ? Storage::Output : Storage::Constant;
            } else if (!isOneOf(word(), {"flat", "smooth", "noperspective", "centroid", "invariant",
                                         "lowp", "mediump", "highp"})) {
                return storage;
            }
        }
    }

    DeclaredType withArraySize(DeclaredType type) {
        if (take("[")) {
            const std::span<const Token> size = takeUpTo({"]"});
            take("]");
            type.isArray = true;
            type.isSized = !size.empty();
            type.length = valueOf(size);
        }
        return type;
    }

    // Reads the members of a struct or block, including the braces around them.
    DeclaredStruct& takeMembers(const std::string& structName) {
        DeclaredStruct& structure = structs_.emplace_back(DeclaredStruct{structName});
        take("{");
        while (at_ < tokens_.size() && !take("}")) {
            takeQualifiers();
            const DeclaredType type = takeType(Storage::Given);
            while (isAtName()) {
                const std::string& name = tokens_[at_++].text;
                structure.members.emplace_back(name, withArraySize(type));
                take(",");
            }
            takeUpTo({";"});
            take(";");
        }
        return structure;
    }

    DeclaredType takeType(Storage storage) {
        std::string name(word());
        if (!take("struct")) {
            at_ += isAtName() ? 1 : 0;
            return withArraySize({name, lookUp(&Scope::structs, name)});
        }
        // An anonymous struct is given a name, because its constructor needs one. That is not done
        // if it passes between stages, where the name is part of the type.
        name = isAtName() ? tokens_[at_++].text : "";
        if (name.empty() && storage == Storage::Plain) {
            name = zeros_.newName();
            after_[at_ - 1] += ' ' + name;
        }
        DeclaredStruct& structure = takeMembers(name);
        scopes_.back().structs[name] = &structure;
        return withArraySize({name, &structure});
    }

    void takeDeclaration() {
        // A declaration in the head of a `for`, or alone under an `if`, has no room for a
        // statement after it.
        const bool standsAlone = isOneOf(wordBefore(), {";", "{", "}", ":"});
        const std::size_t scopeStart = standsAlone           ? scopes_.back().brace
                                       : wordBefore() == "(" ? at_ - 2
                                                             : at_;
        const Storage storage = takeQualifiers();
        if (storage != Storage::Plain && isAtName() && word() != "struct" && word(1) == "{") {
            return takeInterfaceBlock(storage);
        }
        const bool definesStruct = word() == "struct";
        const bool isType = definesStruct || word() == "void" || isNumericTypeName(word()) ||
                            lookUp(&Scope::structs, std::string(word())) != nullptr;
        if (!isAtName() || !isType) {
            return;
        }
        const DeclaredType type = takeType(storage);
        if (isAtName() && word(1) == "(") {
            return takeFunction(type);
        }
        std::string statements;
        for (bool hasMore = isAtName(); hasMore; hasMore = take(",")) {
            statements += takeVariable(type, storage, standsAlone, scopeStart);
        }
        if (scopes_.size() == 1) {
            beforeMain_ += statements;
        }
        if (standsAlone && word() == ";") {
            after_[at_] += scopes_.size() > 1 ? statements : "";
            if (definesStruct) {
                type.structure->textAfter = &after_[at_];
            }
        }
    }

    // The CPU renderers zero a variable once in each call of its function, so one that is declared
    // in a loop keeps its value from one iteration to the next. To do the same, the rest of its
    // scope uses a new variable, which is declared at the function's start. That cannot be done if
    // its type cannot be spelled there.
    bool movedOutOfLoop(const std::string& name, const DeclaredType& type, std::size_t scopeStart) {
        const auto global = scopes_[0].structs.find(type.name);
        const bool isLocalStruct =
            type.structure != nullptr &&
            (global == scopes_[0].structs.end() || global->second != type.structure);
        if (at_ >= loopEnd_ || isLocalStruct || (type.isArray && !type.length)) {
            return false;
        }
        const std::string newName = zeros_.newName();
        const std::string zeroing = zeros_.statementsFor(newName, type);
        after_[scopes_[1].brace] +=
            fmt::format(" {} {}{};{}", type.name, newName,
                        type.isArray ? fmt::format("[{}]", *type.length) : "", zeroing);
        const std::size_t end = std::min(endOfStatementAt(scopeStart), tokens_.size());
        for (std::size_t i = at_; i < end; ++i) {
            if (tokens_[i].text == "struct") {
                i = nextOf(tokens_, i, {"}"});  // Its members keep their names.
            } else if (tokens_[i].text == name && tokens_[i - 1].text != ".") {
                tokens_[i].text = newName;
            }
        }
        return true;
    }

    // Gives the variable an initializer if it can, and otherwise returns statements that zero it.
    std::string takeVariable(const DeclaredType& sharedType, Storage storage, bool standsAlone,
                             std::size_t scopeStart) {
        const std::string name = tokens_[at_++].text;
        const DeclaredType type = withArraySize(sharedType);
        if (take("=")) {
            const std::span<const Token> initializer = takeUpTo({",", ";", ")"});
            if (storage == Storage::Constant) {
                const bool isInteger = standsAlone && isOneOf(type.name, {"int", "uint"});
                scopes_.back().constants[name] = isInteger ? valueOf(initializer) : std::nullopt;
            }
            return "";
        }
        if (storage == Storage::Plain) {
            if (movedOutOfLoop(name, type, scopeStart)) {
                return "";
            }
            if (const std::optional<std::string> zero = zeros_.expressionFor(type)) {
                after_[at_ - 1] += " = " + *zero;
                return "";
            }
        }
        const bool isOurs =
            storage == Storage::Plain || (storage == Storage::Output && !name.starts_with("gl_"));
        return isOurs ? zeros_.statementsFor(name, type) : "";
    }

    void takeInterfaceBlock(Storage storage) {
        const bool isOwnOutput = storage == Storage::Output && word() != "gl_PerVertex";
        ++at_;
        DeclaredStruct& block = takeMembers("");
        if (isOwnOutput && isAtName()) {
            const std::string& instance = tokens_[at_++].text;
            beforeMain_ += zeros_.statementsFor(instance, withArraySize({"", &block}));
        } else if (isOwnOutput) {
            for (const auto& [name, type] : block.members) {
                beforeMain_ += zeros_.statementsFor(name, type);
            }
        }
        takeUpTo({";"});
    }

    void takeFunction(const DeclaredType& resultType) {
        if (word() == "main") {
            tokens_[at_].text = mainName_;
        }
        at_ += 2;
        std::vector<std::pair<std::string, DeclaredType>> outputs;
        while (at_ < tokens_.size() && !take(")")) {
            const Storage storage = takeQualifiers();
            const DeclaredType type = takeType(Storage::Given);
            if (storage == Storage::Output && isAtName()) {
                const std::string& name = tokens_[at_++].text;
                outputs.emplace_back(name, withArraySize(type));
            }
            takeUpTo({",", ")"});
            take(",");
        }
        if (take("{")) {
            scopes_.push_back({.brace = at_ - 1, .resultType = resultType});
            for (const auto& [name, type] : outputs) {
                after_[at_ - 1] += zeros_.statementsFor(name, type);
            }
        }
    }

    Tokens tokens_;
    std::vector<std::string> after_;  // the text to insert after each token
    std::size_t at_ = 0;
    std::size_t loopEnd_ = 0;  // the token index at which the latest outermost loop ends
    std::vector<Scope> scopes_{1};
    std::deque<DeclaredStruct> structs_;
    ZeroWriter zeros_;
    std::string mainName_ = zeros_.newName(), beforeMain_;
};

}  // namespace

std::string withUnsetVariablesZeroed(const std::string& text, Stage stage) {
    return DeclarationZeroer(text).zeroedText(stage);
}

}  // namespace raster::glsl
