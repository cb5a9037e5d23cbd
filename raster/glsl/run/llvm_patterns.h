// A template in LLVM's assembly language for each instruction. The arithmetic must give the same
// results as ir/arithmetic.h, so nothing here has a fast-math flag. llvm_text.cpp fills in these
// placeholders:
//
//   $r        the result; $r.x is an intermediate value
//   $a … $e   the operands; $n is the literal, and $i the instruction's own id
//   $T        the result's type; $V is that type as it appears in an intrinsic's name
//   $A, $B    the first operand's type, and the type of a Bool
//   $F, $I    a vector of floats, and of integers; $W is its width, which is 1 for an instruction
//             whose result is the same in every lane
//   $M        a vector of one-bit conditions; $= is the cast that turns it into a Bool
//   $Q, $C    the lanes that a Neighbour reads, and the row that a Channel reads
#pragma once

#include <string_view>

#include "raster/glsl/ir/code.h"

namespace raster::glsl {

constexpr std::string_view llvmPatternOf(Op op) {
    switch (op) {
            // clang-format off
        case Op::Add:                return "$r = fadd $F $a, $b";
        case Op::Subtract:           return "$r = fsub $F $a, $b";
        case Op::Multiply:           return "$r = fmul $F $a, $b";
        case Op::Divide:             return "$r = fdiv $F $a, $b";
        case Op::Fma:                return "$r = call $F @llvm.fma.v$Wf32($F $a, $F $b, $F $c)";
        case Op::Negate:             return "$r = fneg $F $a";
        case Op::Abs:                return "$r = call $F @llvm.fabs.v$Wf32($F $a)";
        case Op::Min:                return "$r.is = fcmp olt $F $a, $b\n"
                                            "$r = select $M $r.is, $F $a, $F $b";
        case Op::Max:                return "$r.is = fcmp ogt $F $a, $b\n"
                                            "$r = select $M $r.is, $F $a, $F $b";
        case Op::Sqrt:               return "$r = call $F @llvm.sqrt.v$Wf32($F $a)";
        case Op::Floor:              return "$r = call $F @llvm.floor.v$Wf32($F $a)";
        case Op::Round:              return "$r = call $F @llvm.roundeven.v$Wf32($F $a)";
        case Op::Less:               return "$r.is = fcmp olt $F $a, $b\n$r = $= $M $r.is to $T";
        case Op::LessOrEqual:        return "$r.is = fcmp ole $F $a, $b\n$r = $= $M $r.is to $T";
        case Op::Equal:              return "$r.is = fcmp oeq $F $a, $b\n$r = $= $M $r.is to $T";
        case Op::IntEqual:           return "$r.is = icmp eq $I $a, $b\n$r = $= $M $r.is to $T";
        case Op::SignedLess:         return "$r.is = icmp slt $I $a, $b\n$r = $= $M $r.is to $T";
        case Op::OverBudget:         return "$r.is = icmp sgt $I $a, $b\n$r = $= $M $r.is to $T";
        case Op::UnsignedLess:       return "$r.is = icmp ult $I $a, $b\n$r = $= $M $r.is to $T";
        case Op::IntAdd:             return "$r = add $I $a, $b";
        case Op::IntSubtract:        return "$r = sub $I $a, $b";
        case Op::IntMultiply:        return "$r = mul $I $a, $b";
        // SIMD units have no integer division, but dividing as doubles and truncating gives the
        // exact quotient.
        case Op::SignedDivide:       return "$r.a = sitofp $I $a to <$W x double>\n"
                                            "$r.b = sitofp $I $b to <$W x double>\n"
                                            "$r.q = fdiv <$W x double> $r.a, $r.b\n"
                                            "$r = fptosi <$W x double> $r.q to $I";
        case Op::UnsignedDivide:     return "$r.a = uitofp $I $a to <$W x double>\n"
                                            "$r.b = uitofp $I $b to <$W x double>\n"
                                            "$r.q = fdiv <$W x double> $r.a, $r.b\n"
                                            "$r = fptoui <$W x double> $r.q to $I";
        case Op::And:                return "$r = and $T $a, $b";
        case Op::Or:                 return "$r = or $T $a, $b";
        case Op::Xor:                return "$r = xor $T $a, $b";
        case Op::ShiftLeft:          return "$r = shl $I $a, $b";
        case Op::SignedShiftRight:   return "$r = ashr $I $a, $b";
        case Op::UnsignedShiftRight: return "$r = lshr $I $a, $b";
        case Op::SignedToFloat:      return "$r = sitofp $I $a to $F";
        case Op::UnsignedToFloat:    return "$r = uitofp $I $a to $F";
        case Op::Truncate:           return "$r = fptosi $F $a to $I";
        case Op::Reinterpret:        return "$r = bitcast $A $a to $T";
        case Op::Select:             return "$r.is = icmp slt $A $a, zeroinitializer\n"
                                            "$r = select $M $r.is, $T $b, $T $c";

        case Op::Sample:             return "store $F $a, ptr %request.0, align 64\nstore $F $b, ptr %request.1, align 64\n"
                                            "store $F $c, ptr %request.2, align 64\nstore $F $d, ptr %request.3, align 64\n"
                                            "store $F $e, ptr %request.4, align 64\n"
                                            "call void %sample(ptr %samplers, i32 $n, ptr %request, i32 $W)";
        case Op::Channel:            return "$r = load $F, ptr %request.$C, align 64";
        case Op::ReadsLevel:         return "$r.bit = call zeroext i1 %readsLevel(ptr %samplers, i32 $n)\n"
                                            "$r.is = bitcast i1 $r.bit to $M\n$r = $= $M $r.is to $T";

        case Op::Uniform:            return "$r.at = getelementptr i32, ptr %uniforms, $I $a\n"
                                            "$r = call $T @llvm.masked.gather.$V.v$Wp0"
                                            "(<$W x ptr> $r.at, i32 4, $M splat (i1 1), $T poison)";
        case Op::Table:              return "$r.at = getelementptr i32, ptr %table, $I $a\n"
                                            "$r = call $T @llvm.masked.gather.$V.v$Wp0"
                                            "(<$W x ptr> $r.at, i32 4, $M splat (i1 1), $T poison)";
        case Op::LoadArray:          return "$r.at = getelementptr [$W x i32], ptr %array, $I $a, $I %lanes\n"
                                            "$r = call $T @llvm.masked.gather.$V.v$Wp0"
                                            "(<$W x ptr> $r.at, i32 4, $M splat (i1 1), $T poison)";
        case Op::StoreArray:         return "$r.at = getelementptr [$W x i32], ptr %array, $I $a, $I %lanes\n"
                                            "$r.is = icmp slt $B $c, zeroinitializer\n"
                                            "call void @llvm.masked.scatter.v$Wi32.v$Wp0"
                                            "($I $b, <$W x ptr> $r.at, i32 4, $M $r.is)";
        case Op::ClearArray:         return "$r.word = extractelement $I $a, i32 0\n"
                                            "$r.at = getelementptr $I, ptr %array, i32 $r.word\n"
                                            "$r.words = mul i64 $n, $W\n$r.bytes = mul i64 $r.words, 4\n"
                                            "call void @llvm.memset.p0.i64(ptr $r.at, i8 0, i64 $r.bytes, i1 false)";

        case Op::LoadMemo:           return "$r.row = extractelement $I $a, i32 0\n$r.word = add i32 $r.row, $n\n"
                                            "$r.at = getelementptr i32, ptr %memos, i32 $r.word\n"
                                            "$r = load $T, ptr $r.at";
        case Op::StoreMemo:          return "$r.row = extractelement $I $a, i32 0\n$r.word = add i32 $r.row, $n\n"
                                            "$r.at = getelementptr i32, ptr %memos, i32 $r.word\n"
                                            "store $T $b, ptr $r.at";

        case Op::Variable:           return "store $T $a, ptr $r.home";
        case Op::Read:               return "$r = load $T, ptr $a.home";
        case Op::Write:              return "store $A $b, ptr $a.home";
        case Op::Spend:              return "$r.had = load i32, ptr %budget\n$r.left = sub i32 $r.had, $n\n"
                                            "store i32 $r.left, ptr %budget\n$r.is = icmp slt i32 $r.left, 0\n"
                                            "br i1 $r.is, label %retry, label %after$i\nafter$i:";
        case Op::If:
        case Op::BreakUnlessAny:     return "$r.is = icmp slt $A $a, zeroinitializer\n"
                                            "$r.bits = bitcast $M $r.is to i$W\n"
                                            "$r.any = icmp ne i$W $r.bits, 0\n"
                                            "br i1 $r.any, label %after$i, label %after$n\nafter$i:";
        case Op::EndIf:
        case Op::Loop:               return "br label %after$i\nafter$i:";
        case Op::EndLoop:            return "br label %after$n\nafter$i:";
        case Op::Neighbour:          return "$r = shufflevector $T $a, $T poison, $I $Q";
        case Op::NoteValue:
        case Op::Note:
        case Op::Input:
        case Op::Output:
        case Op::Constant:           break;
            // clang-format on
    }
    return "";
}

// These templates are used if operand a is the same in every lane. One load or store then replaces
// a gather or a scatter.
constexpr std::string_view llvmPatternForOneAddress(Op op) {
    switch (op) {
            // clang-format off
        case Op::Uniform:            return "$r.word = extractelement $I $a, i32 0\n"
                                            "$r.at = getelementptr i32, ptr %uniforms, i32 $r.word\n"
                                            "$r = load $T, ptr $r.at";
        case Op::Table:              return "$r.word = extractelement $I $a, i32 0\n"
                                            "$r.at = getelementptr i32, ptr %table, i32 $r.word\n"
                                            "$r = load $T, ptr $r.at";
        case Op::LoadArray:          return "$r.word = extractelement $I $a, i32 0\n"
                                            "$r.at = getelementptr $I, ptr %array, i32 $r.word\n"
                                            "$r = load $I, ptr $r.at";
        case Op::StoreArray:         return "$r.word = extractelement $I $a, i32 0\n"
                                            "$r.at = getelementptr $I, ptr %array, i32 $r.word\n"
                                            "$r.is = icmp slt $B $c, zeroinitializer\n"
                                            "$r.old = load $I, ptr $r.at\n"
                                            "$r.new = select $M $r.is, $I $b, $I $r.old\n"
                                            "store $I $r.new, ptr $r.at";
        default:                     return llvmPatternOf(op);
            // clang-format on
    }
}

}  // namespace raster::glsl
