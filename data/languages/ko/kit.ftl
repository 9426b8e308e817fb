# This Korean is model-written and has not been reviewed by a native speaker.
# The kit's own words. To change one, give its key in another file of this folder.

language-name = 한국어
language-fonts = NanumSquareRound, NanumGothic, Noto Sans CJK JP, Noto Sans KR
# The families above are all under this licence, so a package may carry whichever is installed.
language-font-licence = OFL-1.1

## Menus

menu-title = 타이틀 화면
menu-title-question = 저장하지 않은 내용은 사라집니다. 타이틀 화면으로 돌아가시겠습니까?
menu-paused = 일시 정지
menu-of-player = { $page }: 플레이어 { $player }
menu-new-game = 새 게임
menu-continue = 이어하기
menu-resume = 계속하기
menu-restart = 레벨 다시 시작
menu-levels = 레벨 선택
menu-save = 저장
menu-load = 불러오기
menu-delete = 저장 데이터 삭제
menu-online = 온라인 플레이
menu-play-alone = 혼자 플레이
menu-leave-seat = 게임에서 나가기
menu-settings = 설정
menu-controls = 조작 설정
menu-credits = 제작진
menu-quit = 게임 종료
menu-back = 뒤로
menu-on = 켜기
menu-off = 끄기
menu-question = 계속하시겠습니까?
menu-yes = 예
menu-no = 아니요
game-credits =
    플레이어 키트: Surefoot
    엔진: Fyrox

help-choose = { $choose }  선택
help-browse = { $choose }  선택     { $back }  뒤로
help-touch = 눌러서 선택하고, 밀어서 스크롤하세요.
help-rebind = { $action }에 지정할 키나 버튼을 누르세요     { $cancel }  취소
help-rebind-touch = { $action }에 지정할 키나 버튼을 누르세요. 화면을 터치하면 취소됩니다
help-type = 입력하세요     { $choose }  완료     { $back }  취소
help-type-pad = { $letter }  글자     { $add }  추가     { $erase }  지우기     { $choose }  완료     { $back }  취소

## Saved games

slot-checkpoint = 체크포인트
slot-earlier = 이전 게임
slot-own = 슬롯 { $name }
slot-empty = 비어 있음
slot-details = { $level }  ·  { $played }  ·  { $year }년 { $month }월 { $day }일 { $time }
slot-replace-question = { $slot }에 저장된 게임이 있습니다. 덮어쓰시겠습니까?
slot-delete-question = { $slot } 데이터를 영구히 삭제하시겠습니까?

## Settings

setting-language = 언어
setting-mouse = 마우스 감도
setting-stick = 스틱 감도
setting-invert = 시점 상하 반전
setting-field-of-view = 시야각
setting-master-volume = 전체 음량
setting-effects-volume = 효과음 음량
setting-graphics = 그래픽 품질
setting-low = 낮음
setting-medium = 보통
setting-high = 높음
setting-full-screen = 전체 화면
setting-vertical-sync = 수직 동기화 (재시작 후 적용)
setting-text-size = 글자 크기
setting-camera-shake = 화면 흔들림
setting-aim-assist = 조준 보정
setting-rumble = 진동
setting-usual = 기본값
setting-hold = 홀드
setting-toggle = 토글
setting-hints = 조작 도움말
setting-on-screen = 화면 조작 버튼
controls-press = 키나 버튼을 누르세요
controls-conflict = { $controls }  (중복: { $actions })
controls-reset = 기본값으로 되돌리기

## Actions

action-forward = 앞으로 이동
action-back = 뒤로 이동
action-left = 왼쪽 이동
action-right = 오른쪽 이동
action-jump = 점프
action-run = 달리기
action-crouch = 앉기
action-roll = 구르기
action-fire = 발사
action-aim = 조준
action-reload = 재장전
action-light = 조명
action-interact = 상호작용
action-slot1 = 슬롯 1
action-slot2 = 슬롯 2
action-slot3 = 슬롯 3
action-slot4 = 슬롯 4
action-slot5 = 슬롯 5
action-slot6 = 슬롯 6
action-slot7 = 슬롯 7
action-slot8 = 슬롯 8
action-slot9 = 슬롯 9
action-next-weapon = 다음 무기
action-previous-weapon = 이전 무기
action-drop-weapon = 무기 버리기
action-swap-shoulder = 어깨 시점 전환
action-map = 지도
action-menu = 메뉴
action-scoreboard = 점수판
action-chat = 채팅
action-lock-on = 대상 고정
action-debug-kill = 디버그 사망
action-debug-overlay = 디버그 정보

## On-screen buttons whose actions' names are too long for them

touch-interact = 사용
touch-next-weapon = 무기
touch-swap-shoulder = 시점
touch-scoreboard = 점수
touch-guard = 방어

## Keys. One that is left out has the name that the settings file gives it.

key-unbound = 미지정
key-space = 스페이스
key-enter = 엔터
key-escape = Esc
key-tab = 탭
key-shift-left = 왼쪽 시프트
key-shift-right = 오른쪽 시프트
key-control-left = 왼쪽 컨트롤
key-control-right = 오른쪽 컨트롤
key-alt-left = 왼쪽 알트
key-alt-right = 오른쪽 알트
key-arrow-up = 위쪽 방향키
key-arrow-down = 아래쪽 방향키
key-arrow-left = 왼쪽 방향키
key-arrow-right = 오른쪽 방향키
key-backspace = 백스페이스
key-caps-lock = 캡스 락
key-insert = 인서트
key-delete = 딜리트
key-home = 홈
key-end = 엔드
key-page-up = 페이지 업
key-page-down = 페이지 다운
key-numpad-0 = 숫자 패드 0
key-numpad-1 = 숫자 패드 1
key-numpad-2 = 숫자 패드 2
key-numpad-3 = 숫자 패드 3
key-numpad-4 = 숫자 패드 4
key-numpad-5 = 숫자 패드 5
key-numpad-6 = 숫자 패드 6
key-numpad-7 = 숫자 패드 7
key-numpad-8 = 숫자 패드 8
key-numpad-9 = 숫자 패드 9
key-numpad-enter = 숫자 패드 엔터
key-wheel-up = 휠 위로
key-wheel-down = 휠 아래로
key-mouse-back = 마우스 뒤로 버튼
key-mouse-forward = 마우스 앞으로 버튼
prompt-key = [{ $key }]
prompt-touch = { $button } 버튼:

## The HUD

hint-move = 이동
hint-fly = 점프, 길게 눌러 비행
hint-air-jump = 점프, 공중에서 한 번 더
hint-slide = 앉기, 달리는 중에는 슬라이딩
hint-attack = 공격
hint-heavy-attack = 공격, 길게 눌러 강공격
hint-fine-sight = 정조준
hint-guard = 방어, 타이밍을 맞추면 쳐내기
hint-headlight = 헤드램프
hint-free-cursor = 커서 고정 해제
hud-click = 클릭하여 플레이
hud-loading = 불러오는 중…
hud-items = { $item } × { $count }
hud-talk-next = 다음    길게 눌러 건너뛰기

notice-goal = 목표 달성
notice-joined = 플레이어 { $player } 님이 참가했습니다
notice-needs = { $item } 필요
notice-saved = 저장했습니다
notice-not-saved = 저장 실패: { $cause }
notice-not-loaded = 불러오기 실패: { $cause }
notice-not-deleted = 삭제 실패: { $cause }
notice-recording = 불러오기 실패: 플레이 기록에는 저장된 게임을 담을 수 없습니다
notice-no-scene = { $file } 파일을 열 수 없습니다
notice-no-level = 레벨을 열 수 없습니다

## Challenges and deathmatches

challenge-won = 레벨 완료
challenge-lost = 패배
challenge-again = 다시 하기
challenge-waiting = 호스트를 기다리는 중
challenge-wave = 웨이브 { $count }/{ $total }
challenge-left = 남은 적 { $count }
challenge-goals = { $count }/{ $total }
challenge-score = 점수 { $count }

deathmatch-kills = { $kills }킬
deathmatch-first-to = { $round }라운드: { deathmatch-kills } 먼저 달성
deathmatch-most = { $round }라운드: 최다 킬 달성
deathmatch-rank = { $rank }. { $name }
deathmatch-own-rank = { $rank }. { $name } (나)
deathmatch-kill = { $killer }, { $victim } 처치
deathmatch-death = { $victim } 사망
deathmatch-winner = { $name } 승리
deathmatch-draw = 무승부
deathmatch-next = { $seconds }초 후 다음 라운드
team-blue = 파랑 팀
team-red = 빨강 팀
team-yellow = 노랑 팀
team-green = 초록 팀
team-purple = 보라 팀
team-white = 하양 팀

## Online play

online-name = 내 이름
online-host = 게임 만들기
online-join = 게임 참가
online-start-hosting = 호스트 시작
online-stop-hosting = 호스트 종료
online-who = 참가 대상
online-invited = 초대만
online-anyone = 누구나
online-address = 주소
online-type-it = 선택하여 입력
online-password = 비밀번호
online-made-for-you = 자동 생성
online-none = 없음
online-open-to-all = 없음: 누구나 참가 가능
online-public = 공개
online-join-now = 참가
online-nearby = 같은 네트워크의 게임:
online-looking = 찾는 중…
online-joining = 접속 중…
online-waiting = 다른 플레이어를 기다리는 중…
online-leave = 나가기
online-connection = 연결 상태
online-link = 왕복 { $milliseconds } ms, 손실 { $percent }%
online-is-host = 호스트
online-you = 나   { $link }
online-removable = { $link }   내보내기
online-remove-question = { $name } 님을 게임에서 내보내시겠습니까?
chat-line = { $name }: { $text }
chat-draft = 채팅: { $text }
chat-joined = { $name } 님이 참가했습니다
chat-back = { $name } 님이 돌아왔습니다
chat-left = { $name } 님이 나갔습니다
scores-name = 이름
scores-kills = 처치
scores-deaths = 사망
scores-ping = 핑

## The web page

page-play = 클릭하여 시작
page-tap = 터치하여 시작
page-no-webgl = 이 게임에는 웹지엘 2 기능이 필요하지만, 이 브라우저에서 지원하지 않거나 꺼져 있습니다.
page-no-file = { $file } 파일을 불러오지 못했습니다({ $cause }). 페이지를 새로 고쳐 다시 시도하세요.
page-no-connection = 연결 없음
page-no-start = 게임을 시작하지 못했습니다: { $cause }
page-stopped = 게임이 중단되었습니다. 다시 플레이하려면 페이지를 새로 고치세요. ({ $cause })
page-no-graphics = 브라우저가 게임의 그래픽을 중단했습니다. 페이지를 새로 고치세요.

## Plain English words, each under the key that is made of them: "Open the door!" has open-the-door.

# Prompts

use = 사용
open = 열기
close = 닫기
press = 누르기
pull = 당기기
talk = 대화
pick-up = 들기
put-down = 내려놓기
take-the-weapon = 무기 줍기
take-grenades = 수류탄 줍기

# Notices and items

ammunition = 탄약
battery = 배터리
checkpoint = 체크포인트
headlight = 헤드램프
health = 체력
key = 열쇠

# Weapons

axe = 도끼
claw = 발톱
grenade = 수류탄
hammer = 망치
longsword = 장검
pistol = 권총
rifle = 소총
rocket-launcher = 로켓 발사기
shotgun = 산탄총
sword = 검

# Names, and what a new piece says

player = 플레이어
soldier = 병사
guard = 경비병
good-day = 안녕하십니까.
your-words = 여기에 문구 입력
reach-the-finish = 결승점에 도달하세요

# Why an online game ended or did not begin. A message is split at ": " and translated part by part.

the-password-is-wrong-or-missing-ask-the-host-for-it-a-public-game-takes-none = 비밀번호가 틀렸거나 입력되지 않았습니다. 호스트에게 문의하세요. 공개 게임이라면 비워 두세요.
the-game-is-full-try-again-when-someone-has-left = 인원이 가득 찼습니다. 자리가 나면 다시 시도하세요.
that-host-runs-another-game-check-the-address = 해당 호스트는 다른 게임을 실행 중입니다. 주소를 확인하세요.
the-host-has-another-version-of-the-game-you-both-need-the-same-one = 호스트와 게임 버전이 다릅니다. 서로 같은 버전이어야 합니다.
the-hosts-game-data-differs-from-yours-you-both-need-the-same-files = 호스트와 게임 데이터가 다릅니다. 서로 같은 파일이 있어야 합니다.
the-host-removed-you-from-the-game = 게임에서 퇴장되었습니다
the-game-has-closed-join-another-or-host-your-own = 게임이 종료되었습니다. 다른 게임에 참가하거나 직접 만들어 보세요.
the-host-did-not-answer-check-the-address-and-that-the-hosts-port-is-open = 호스트가 응답하지 않습니다. 주소가 맞는지, 호스트의 포트가 열려 있는지 확인하세요.
the-connection-was-lost-check-your-network-and-join-again = 연결이 끊어졌습니다. 네트워크를 확인한 후 다시 참가하세요.
the-host-sent-something-that-this-game-cannot-read-try-another-host = 호스트가 읽을 수 없는 데이터를 보냈습니다. 다른 호스트에 접속해 보세요.
no-game-can-be-hosted-on-that-port-choose-another = 이 포트로는 게임을 만들 수 없습니다. 다른 포트를 선택하세요
a-browser-cannot-host-join-a-game-on-a-desktop = 브라우저에서는 게임을 만들 수 없습니다. 데스크톱에서 만든 게임에 참가하세요.
that-address-cannot-be-reached-check-it = 접속할 수 없는 주소입니다. 주소를 확인하세요
the-hosts-level-did-not-open = 호스트의 레벨을 열지 못했습니다
the-host-plays-at-another-tick-rate = 호스트와 틱 속도가 다릅니다
no-host-has-that-name = 해당 이름의 호스트가 없습니다
it-names-no-host-give-one-like-192-168-1-20-7777 = 호스트가 지정되지 않았습니다. 192.168.1.20:7777 형식으로 입력하세요
the-host-has-other-data-get-the-same-copy-of-the-game = 호스트의 데이터가 다릅니다. 같은 게임 파일을 받으세요
its-scene-is-not-under-data = 씬이 데이터 폴더 밖에 있습니다

# Why the host removed a player

the-host-removed-you = 호스트가 내보냈습니다
someone-has-joined-by-your-name = 다른 사람이 같은 이름으로 참가했습니다
joined-again-from-elsewhere = 다른 곳에서 다시 접속했습니다
it-sent-something-that-makes-no-sense = 잘못된 데이터를 보냈습니다
sent-something-unreadable = 읽을 수 없는 데이터를 보냈습니다
sent-too-much = 데이터를 너무 많이 보냈습니다
it-took-too-long-to-load-the-level = 레벨을 불러오는 데 너무 오래 걸렸습니다
the-host-has-no-such-rig = 호스트에 해당 캐릭터가 없습니다
the-hosts-level-has-no-players-prefab-to-copy = 호스트의 레벨에 복제할 플레이어 프리팹이 없습니다
the-level-could-not-be-sent = 레벨을 전송하지 못했습니다
a-message-was-too-long-to-send = 메시지가 너무 길어 보내지 못했습니다
fell-too-far-behind = 통신이 너무 많이 지연되었습니다
the-server-closed = 서버가 종료되었습니다
it-quit = 게임에서 나갔습니다
lost-the-connection = 연결이 끊어졌습니다
timed-out = 응답 시간이 초과되었습니다

# Why a game was not saved or loaded

it-is-damaged = 데이터가 손상되었습니다
it-is-a-save-of-another-game = 다른 게임의 저장 파일입니다
it-is-cut-short-or-damaged = 파일이 불완전하거나 손상되었습니다
it-is-no-saved-game = 게임 저장 파일이 아닙니다
it-was-saved-by-a-newer-version-of-the-game = 더 새로운 버전의 게임에서 저장한 파일입니다
there-is-no-such-file = 파일이 없습니다
it-is-cut-short-or-damaged-so-nothing-was-written-choose-another-name = 기존 파일이 불완전하거나 손상되어 덮어쓰지 않았습니다. 다른 슬롯을 선택하세요
it-is-no-saved-game-so-nothing-was-written-choose-another-name = 기존 파일이 게임 저장 파일이 아니어서 덮어쓰지 않았습니다. 다른 슬롯을 선택하세요
it-was-saved-by-a-newer-version-of-the-game-so-nothing-was-written-choose-another-name = 더 새로운 버전에서 저장한 파일이어서 덮어쓰지 않았습니다. 다른 슬롯을 선택하세요
a-node-in-it-could-not-be-read = 노드를 읽지 못했습니다
a-script-in-it-could-not-be-read = 스크립트를 읽지 못했습니다
a-script-could-not-be-written = 스크립트를 저장하지 못했습니다
the-browsers-storage-is-full-or-turned-off = 브라우저 저장 공간이 가득 찼거나 꺼져 있습니다
it-could-not-be-downloaded = 다운로드하지 못했습니다

# The commonest causes in Linux's own words

permission-denied-os-error-13 = 권한이 없습니다
no-space-left-on-device-os-error-28 = 저장 공간이 부족합니다
address-already-in-use-os-error-98 = 이미 사용 중인 주소입니다
failed-to-lookup-address-information = 주소를 찾지 못했습니다
name-or-service-not-known = 알 수 없는 이름입니다
