cmake_minimum_required(VERSION 3.16)
project(PlanAFleet CXX)

find_package(Muster 1 REQUIRED)
add_executable(plan_a_fleet main.cpp)
target_link_libraries(plan_a_fleet PRIVATE Muster::Engine)
