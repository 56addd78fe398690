#pragma once

#include <cstdint>
#include <filesystem>

void check_rollback_of_scripts();
void check_threads();
void check_files();
void check_udp();

/// Saves a game part way through, and gives the hash that it then goes on to.
std::uint64_t save_game(const std::filesystem::path& file);
/// Loads that, and gives the hash that it goes on to.
std::uint64_t resume_game(const std::filesystem::path& file);
