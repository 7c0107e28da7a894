; The Windows installer. It installs for one user, so a pupil needs no administrator.
; .ci/package defines VERSION, and CONTENTS, which is the folder to install. It also writes
; contents.nsh, which calls ON_FILE or ON_FOLDER for all that is in that folder, innermost first.

Target amd64-unicode
Name "Petri"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\Petri"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Petri"
VIAddVersionKey FileDescription "Petri's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "Petri's owner"

!define CLASSES "Software\Classes"
!define FILE_TYPE "Petri.Pattern"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Petri"

!include MUI2.nsh
!define MUI_ICON petri.ico
!define MUI_UNICON petri.ico
!define MUI_WELCOMEPAGE_TEXT "Petri is a Game of Life. It will be installed for you alone, which \
  needs no administrator, and added to your Start menu."
!define MUI_FINISHPAGE_RUN "$INSTDIR\petri.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Petri will be removed. Your patterns, settings and unsaved \
  work will be kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro FOR_EACH_EXTENSION ACTION
  !insertmacro ${ACTION} .rle
  !insertmacro ${ACTION} .cells
  !insertmacro ${ACTION} .lif
  !insertmacro ${ACTION} .life
  !insertmacro ${ACTION} .mc
!macroend

; This offers Petri for the type, and leaves any claim by another program, such as Golly, alone.
!macro OFFER EXTENSION
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${FILE_TYPE}" ""
!macroend

!macro WITHDRAW EXTENSION
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${FILE_TYPE}"
!macroend

; Windows cannot replace or delete a program that is running, nor open it for writing.
!macro WAIT_UNTIL_CLOSED
  ${Do}
    ${IfNot} ${FileExists} "$INSTDIR\petri.exe"
      ${Break}
    ${EndIf}
    SetFileAttributes "$INSTDIR\petri.exe" NORMAL
    ClearErrors
    FileOpen $0 "$INSTDIR\petri.exe" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Petri is open. Close it, and then choose Retry." /SD IDCANCEL IDRETRY +2
    Abort "Nothing was changed, since Petri is open."
  ${Loop}
!macroend

; This tells Explorer to read the file types again.
!define ANNOUNCE_TYPES "System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'"

Section
  !insertmacro WAIT_UNTIL_CLOSED
  SetOutPath $INSTDIR
  File /r "${CONTENTS}\*"
  ; Work that was saved over an example would be lost in the next upgrade, so they are read-only.
  !macro ON_FILE PATH
    SetFileAttributes "$INSTDIR\${PATH}" READONLY
  !macroend
  !macro ON_FOLDER PATH
  !macroend
  !include contents.nsh
  !macroundef ON_FILE
  !macroundef ON_FOLDER
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; A shortcut starts in the output folder, and the user's work belongs among their documents.
  SetOutPath $DOCUMENTS
  CreateShortcut "$SMPROGRAMS\Petri.lnk" "$INSTDIR\petri.exe"
  CreateShortcut "$SMPROGRAMS\Petri manual.lnk" "$INSTDIR\README.html"
  ; NSIS would cut a long PATH short, so the user's own is left alone, and this prompt has Petri's.
  CreateShortcut "$SMPROGRAMS\Petri command prompt.lnk" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR;%PATH%"' "$INSTDIR\petri.exe"

  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Life pattern"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\petri.exe,0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\petri.exe" "%1"'
  !insertmacro FOR_EACH_EXTENSION OFFER
  ${ANNOUNCE_TYPES}

  WriteRegStr HKCU "${LISTING}" DisplayName "Petri"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\petri.exe,0"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro WAIT_UNTIL_CLOSED
  Delete "$SMPROGRAMS\Petri.lnk"
  Delete "$SMPROGRAMS\Petri manual.lnk"
  Delete "$SMPROGRAMS\Petri command prompt.lnk"
  !insertmacro FOR_EACH_EXTENSION WITHDRAW
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${LISTING}"
  ${ANNOUNCE_TYPES}

  ; RMDir leaves a folder that is not empty, and so keeps whatever the user has saved here.
  !macro ON_FILE PATH
    Delete "$INSTDIR\${PATH}"
  !macroend
  !macro ON_FOLDER PATH
    RMDir "$INSTDIR\${PATH}"
  !macroend
  !include contents.nsh
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
SectionEnd
