#include "engine/market/card_claims.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"

#include <utility>

namespace muster {
namespace {

/// Each `gpu_ids` text as numbers that follow the order of the cards' names, whatever the order of rows.
struct CardLists {
    std::vector<std::vector<Code>> ofCode;
    std::size_t nameCount;
};

CardLists cardLists(const Dictionary& texts)
{
    constexpr std::string_view separators = " \t,;[]";
    std::vector<std::string_view> names;
    for (Code code = 1; code < texts.size(); ++code)
        std::ranges::copy(split(texts.text(code), separators), std::back_inserter(names));
    std::ranges::sort(names);
    std::vector<std::vector<Code>> lists(texts.size());
    for (Code code = 1; code < texts.size(); ++code) {
        std::vector<Code>& list = lists[code];
        for (const std::string_view name : split(texts.text(code), separators))
            list.push_back(static_cast<Code>(std::ranges::lower_bound(names, name) - names.begin()));
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }
    return {std::move(lists), names.size()};
}

} // namespace

CardClaims::CardClaims(const Market& market, const Groups& machines) : m_spans(market.size())
{
    Grouped<Row> rowsByMachine(machines.size(), [&](auto add) {
        for (Row row = 0; row < market.size(); ++row)
            if (machines.of(row) != Groups::none) add(machines.of(row), row);
    });
    const Column& ids = market.column(field::GpuIds);
    const CardLists listed = cardLists(*ids.dictionary);
    m_cards.reserve(4 * std::size_t{market.size()});

    // By card name: the last machine that listed it, and its place among that machine's cards.
    std::vector<std::size_t> listedBy(listed.nameCount, machines.size());
    std::vector<int> places(listed.nameCount);
    std::vector<Code> cards;
    for (std::size_t machine = 0; machine < machines.size(); ++machine) {
        const std::span<Row> rows = rowsByMachine[machine];
        if (rows.empty()) continue;
        cards.clear();
        // A machine's only offer has nothing to overlap, and one claim keeps it from being taken twice.
        for (const Row row : rows.size() > 1 ? rows : std::span<Row>())
            for (const Code card : listed.ofCode[ids.code(row)])
                if (std::exchange(listedBy[card], machine) != machine) cards.push_back(card);
        if (cards.size() > limits::cardsPerMachine)
            refuse("machine {} lists more than the limit of {} gpu_ids",
                   inQuotes(market.text(field::Machine, rows.front())), limits::cardsPerMachine);
        std::ranges::sort(cards);
        for (int place = 0; place < std::ssize(cards); ++place) places[cards[place]] = place;
        const std::pair wholeMachine{static_cast<Row>(m_cards.size()),
                                     std::max(Row{1}, static_cast<Row>(cards.size()))};
        for (Row card = 0; card < wholeMachine.second; ++card) m_cards.push_back(m_cardCount + static_cast<int>(card));
        for (const Row row : rows) {
            const auto& own = listed.ofCode[ids.code(row)];
            m_spans[row] = wholeMachine;
            if (own.empty() || cards.empty()) continue;
            m_spans[row] = {static_cast<Row>(m_cards.size()), static_cast<Row>(own.size())};
            for (const Code card : own) m_cards.push_back(m_cardCount + places[card]);
        }
        m_cardCount += static_cast<int>(wholeMachine.second);
    }
}

} // namespace muster
