// As much of spirv-opt and spirv-val as warpsmith and its reproducers use, since the crate leaves
// the programs out. Its name decides which it is.

#include <cstring>
#include <fstream>
#include <iostream>
#include <iterator>

#include "spirv-tools/optimizer.hpp"

using spvtools::Optimizer;

static const spv_target_env ENVIRONMENT = SPV_ENV_VULKAN_1_2;

static void report(spv_message_level_t level, const char *, const spv_position_t &, const char *text) {
  std::cerr << (level < SPV_MSG_WARNING ? "error: " : "warning: ") << text << "\n";
}

static int list_recipes() {
  for (const char *flag : {"-O", "-Os"}) {
    Optimizer recipe(ENVIRONMENT);
    recipe.RegisterPassFromFlag(flag);
    std::cout << flag << "\n";
    for (const char *pass : recipe.GetPassNames()) std::cout << "\t" << pass << "\n";
  }
  return 0;
}

int main(int count, char **arguments) {
  Optimizer optimizer(ENVIRONMENT);
  optimizer.SetMessageConsumer(report);
  std::string input, output;
  for (int at = 1; at < count; at++) {
    std::string word = arguments[at];
    if (word == "--help") return list_recipes();
    if (word == "-o" && at + 1 < count) output = arguments[++at];
    else if (word == "--target-env") at++;
    else if (word == "--target-env=vulkan1.2" || word == "--skip-validation") continue;
    else if (word[0] != '-') input = word;
    else if (!optimizer.RegisterPassFromFlag(word)) return 1;
  }

  std::ifstream file(input, std::ios::binary);
  std::string bytes(std::istreambuf_iterator<char>(file), {});
  std::vector<uint32_t> words(bytes.size() / 4), result;
  if (words.empty()) {
    std::cerr << "error: there is no module in '" << input << "'\n";
    return 1;
  }
  std::memcpy(words.data(), bytes.data(), 4 * words.size());
  std::string name = arguments[0];
  if (name.substr(name.rfind('/') + 1) == "spirv-val") {
    spvtools::SpirvTools tools(ENVIRONMENT);
    tools.SetMessageConsumer(report);
    return !tools.Validate(words);
  }
  if (!optimizer.Run(words.data(), words.size(), &result)) return 1;
  std::ofstream out(output, std::ios::binary);
  return !out.write(reinterpret_cast<const char *>(result.data()), 4 * result.size()).flush();
}
